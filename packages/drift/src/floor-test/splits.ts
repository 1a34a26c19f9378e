import type { Split } from './pairs.js';

/** The ways to divide draws into waves of these sizes. With equal sizes, a split and its mirror count once. */
export function countSplits(early: number, late: number): number {
  let ways = 1;
  for (let i = 1; i <= Math.min(early, late); i++) ways = (ways * (early + late + 1 - i)) / i;
  return early === late ? ways / 2 : ways;
}

/** Visits each of those splits. The array is reused between visits. */
export function forEachSplit(early: number, late: number, visit: (split: Split) => void): void {
  const split = new Uint8Array(early + late);
  const place = (from: number, remaining: number): void => {
    if (remaining === 0) visit(split);
    for (let draw = from; remaining > 0 && draw <= split.length - remaining; draw++) {
      split[draw] = 1;
      place(draw + 1, remaining - 1);
      split[draw] = 0;
    }
  };
  place(early === late ? 1 : 0, late);
}
