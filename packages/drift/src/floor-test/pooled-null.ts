import { groupBy } from '@floor/core';
import type { DriftResult, FloorTest } from '../result.js';
import { ALPHA, PERMUTATIONS, TOLERANCE } from '../settings.js';
import type { CellNull } from './cell-null.js';

/** For each value, the share of all values that are at least as large. */
function upperTails(values: Float64Array): Float64Array {
  const sorted = values.toSorted();
  return values.map((value) => {
    let [below, notBelow] = [0, sorted.length];
    while (below < notBelow) {
      const middle = (below + notBelow) >> 1;
      if (sorted[middle]! < value - TOLERANCE) below = middle + 1;
      else notBelow = middle;
    }
    return (sorted.length - below) / sorted.length;
  });
}

/** The moved count and the size, summed over cells: as observed at position 0, then in each permutation. */
export class PooledNull {
  private readonly moved = new Float64Array(PERMUTATIONS + 1);
  private readonly size = new Float64Array(PERMUTATIONS + 1);
  private smallestP = 1;

  add(cell: CellNull): void {
    const { moved, size } = this;
    moved[0]! += Number(cell.observed.moved);
    size[0]! += cell.observed.size;
    for (let draw = 0; draw < PERMUTATIONS; draw++) {
      moved[draw + 1]! += cell.moved[draw]!;
      size[draw + 1]! += cell.size[draw]!;
    }
    this.smallestP *= cell.smallestP;
  }

  /** Westfall and Young's (1993) minimum-p test, which pays for looking at two statistics. */
  test(): Pick<FloorTest, 'verdict' | 'p' | 'sizeP' | 'adjustedP'> {
    const countPs = upperTails(this.moved);
    const sizePs = upperTails(this.size);
    const smaller = countPs.map((p, draw) => Math.min(p, sizePs[draw]!));
    const adjustedP = smaller.filter((p) => p <= smaller[0]!).length / smaller.length;
    const verdict = this.smallestP >= ALPHA ? 'UNTESTABLE' : adjustedP < ALPHA ? 'DRIFT' : 'NO_DRIFT';
    return { verdict, p: countPs[0]!, sizeP: sizePs[0]!, adjustedP };
  }

  histogram(): DriftResult['nullMoved'] {
    const counts = groupBy(this.moved.slice(1).sort(), (moved) => moved);
    return [...counts].map(([moved, draws]) => ({ moved, draws: draws.length }));
  }
}
