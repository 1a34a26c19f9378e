import { benjaminiHochberg, type Random, shuffle } from '@floor/stats';
import type { Confirmation } from '../result.js';
import { ALPHA, PERMUTATIONS, TOLERANCE } from '../settings.js';
import type { CellNull } from './cell-null.js';
import type { Pairs } from './pairs.js';
import { countSplits, forEachSplit } from './splits.js';

const ENOUGH_EXCEEDANCES = 20;

/** A cell's own test, before the adjustment for the number of cells. */
export interface CellTest {
  size: number;
  p: number;
  smallestP: number;
  /** Gives a finer p-value from up to this many splits. Only a sampled p-value near its limit has one. */
  refine?: (budget: number) => number;
}

/** Exact if the budget allows, and otherwise Besag and Clifford's (1991) sequential p-value. */
function finerP(pairs: Pairs, random: Random, budget: number): number {
  const { early, late, observed } = pairs;
  const splits = countSplits(early, late);
  let asLarge = 0;
  const count = (split: Uint8Array): void => {
    if (pairs.score(split).size >= observed.size - TOLERANCE) asLarge++;
  };
  if (splits <= budget) {
    forEachSplit(early, late, count);
    return asLarge / splits;
  }
  const split = pairs.observedSplit();
  for (let draws = 1; draws <= budget; draws++) {
    count(shuffle(split, random));
    if (asLarge === ENOUGH_EXCEEDANCES) return asLarge / draws;
  }
  return (1 + asLarge) / (budget + 1);
}

export function cellTest(pairs: Pairs, { p, smallestP, exact }: CellNull, random: Random): CellTest {
  const refine = !exact && p < 5 / PERMUTATIONS ? finerP.bind(null, pairs, random) : undefined;
  return { size: pairs.observed.size, p, smallestP, refine };
}

/** The fewest draws per wave at which one cell among this many can be confirmed on its own. */
export function drawsNeeded(cells: number): number {
  let draws = 2;
  while (1 / countSplits(draws, draws) > ALPHA / cells) draws++;
  return draws;
}

/** Confirms cells at a false discovery rate of 5%. */
export function confirmCells(tests: readonly CellTest[]): Confirmation[] {
  const alone = ALPHA / tests.length;
  // Among many cells, 2,000 permutations cannot give a p-value as small as one changed cell needs. Every coarse
  // p-value is replaced, even one that would pass: two chances at the threshold would raise the error rate.
  const likely = benjaminiHochberg(tests.map(({ p }) => p)).filter((p) => p <= ALPHA).length;
  const budget = Math.max(PERMUTATIONS, Math.ceil(4 / alone / Math.max(1, likely)));
  const ps = tests.map(({ p, refine }) => refine?.(budget) ?? p);
  const needed = drawsNeeded(tests.length);
  return benjaminiHochberg(ps).map((adjP, i) => {
    const { size, smallestP } = tests[i]!;
    const unconfirmed = smallestP > alone ? 'too_few_draws' : 'not_confirmed';
    const status = adjP <= ALPHA + TOLERANCE ? 'confirmed' : unconfirmed;
    return { status, size, p: ps[i]!, adjP, drawsNeeded: status === 'too_few_draws' ? needed : null };
  });
}
