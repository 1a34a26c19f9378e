import type { Band, BandTie, Movement } from '../result.js';
import { roundToFour } from '../settings.js';
import { countMoved, expectedMoved, hasFloor } from './summary.js';

/** Cuts the cells into four blocks by the rank of their floor, and reports ties that a cut divides. */
export function bandsOf(cells: readonly Movement[]): { bands: Band[]; bandTies: BandTie[] } {
  const sorted = cells
    .filter(hasFloor)
    .map((cell) => ({ ...cell, floor: roundToFour(cell.floor!) }))
    .sort((a, b) => a.floor - b.floor);
  const ends = [1, 2, 3, 4].map((block) => Math.floor((block * (sorted.length - 1)) / 4) + 1);

  const bands = ends.map((end, index) => {
    const block = sorted.slice(ends[index - 1] ?? 0, end);
    return {
      n: block.length,
      moved: countMoved(block),
      expectedMoved: expectedMoved(block),
      lowestFloor: block[0]?.floor ?? null,
      highestFloor: block.at(-1)?.floor ?? null,
    };
  });
  const bandTies = bands.flatMap(({ highestFloor: floor }, index) =>
    floor !== null && sorted[ends[index]!]?.floor === floor
      ? [{ afterBand: index + 1, floor, cells: sorted.filter((cell) => cell.floor === floor).length }]
      : [],
  );
  return { bands, bandTies };
}
