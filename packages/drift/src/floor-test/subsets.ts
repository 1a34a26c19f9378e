import { commonest, compareText } from '@floor/core';
import type { CellResult, FloorTest, Sensitivity } from '../result.js';
import type { CellNull } from './cell-null.js';
import { PooledNull } from './pooled-null.js';
import { summarize } from './summary.js';

/** The commonest number of draws in a wave, and the larger of two that are equally common. */
export const usualDraws = (draws: readonly number[]): number | null =>
  commonest(draws.toSorted((a, b) => b - a)) ?? null;

/** Cells with their summed null. Adding each null as it is made keeps memory flat in the number of cells. */
class Subset {
  readonly cells: CellResult[] = [];
  pooled: PooledNull | undefined;

  constructor(private readonly measure: 'text' | 'domains' = 'text') {}

  add(cell: CellResult, cellNull?: CellNull): void {
    this.cells.push(cell);
    if (cellNull) (this.pooled ??= new PooledNull()).add(cellNull);
  }

  test(): FloorTest {
    const movements = this.cells.map((cell) => cell[this.measure]);
    return summarize(movements, this.pooled);
  }
}

/** Every set of cells on which the floor test is reported. All of them see the same permutations. */
export class Subsets {
  readonly all = new Subset();
  readonly domains = new Subset('domains');
  private readonly onePair = new Subset();
  private readonly repeatedInBoth = new Subset();
  private readonly withinTarget = new Subset();
  private readonly engines = new Map<string, Subset>();

  constructor(private readonly drawTarget: number | null) {}

  add(cell: CellResult, nulls: { text?: CellNull; domains?: CellNull } = {}): void {
    const { engine, drawsEarly, drawsLate } = cell;
    if (!this.engines.has(engine)) this.engines.set(engine, new Subset());
    this.all.add(cell, nulls.text);
    this.engines.get(engine)!.add(cell, nulls.text);
    if (cell.withinPairs === 1) this.onePair.add(cell, nulls.text);
    if (Math.min(drawsEarly, drawsLate) >= 2) this.repeatedInBoth.add(cell, nulls.text);
    if (Math.max(drawsEarly, drawsLate) <= (this.drawTarget ?? Infinity))
      this.withinTarget.add(cell, nulls.text);
    if (cell.domains.drift !== null) this.domains.add(cell, nulls.domains);
  }

  sensitivity(): Sensitivity {
    return {
      onePair: this.onePair.test(),
      repeatedInBoth: this.repeatedInBoth.test(),
      withinTarget: this.withinTarget.test(),
      drawTarget: this.drawTarget,
      engines: [...this.engines]
        .sort(([a], [b]) => compareText(a, b))
        .map(([engine, subset]) => ({ engine, ...subset.test() })),
    };
  }
}
