import { type Random, shuffle, sum } from '@floor/stats';
import { PERMUTATIONS, TOLERANCE } from '../settings.js';
import type { Pairs, SplitScore } from './pairs.js';
import { countSplits, forEachSplit } from './splits.js';

// Enough for 8 draws in each wave.
const MOST_LISTED_SPLITS = 10_000;

/** One cell's statistics when its wave labels are shuffled. */
export interface CellNull {
  observed: SplitScore;
  /** One entry for each permutation. */
  moved: Uint8Array;
  size: Float64Array;
  chanceMoved: number;
  /** The p-value of the cell's own size. */
  p: number;
  /** Whether `p` and `chanceMoved` come from every split, and not from a sample. */
  exact: boolean;
  /** The least p-value that this many draws could give. */
  smallestP: number;
}

/** Scores every split once where they are few, and a sample of them otherwise. */
export function shuffleCell(pairs: Pairs, random: Random): CellNull {
  const { early, late, observed } = pairs;
  const splits = countSplits(early, late);
  const exact = splits <= MOST_LISTED_SPLITS;
  const scores: SplitScore[] = [];
  if (exact) forEachSplit(early, late, (split) => scores.push(pairs.score(split)));
  else {
    const split = pairs.observedSplit();
    while (scores.length < PERMUTATIONS) scores.push(pairs.score(shuffle(split, random)));
  }

  const moved = new Uint8Array(PERMUTATIONS);
  const size = new Float64Array(PERMUTATIONS);
  for (let draw = 0; draw < PERMUTATIONS; draw++) {
    const score = scores[exact ? random.below(splits) : draw]!;
    moved[draw] = Number(score.moved);
    size[draw] = score.size;
  }
  const asLarge = scores.filter((score) => score.size >= observed.size - TOLERANCE).length;
  return {
    observed,
    moved,
    size,
    chanceMoved: sum(scores.map((score) => Number(score.moved))) / scores.length,
    p: exact ? asLarge / splits : (1 + asLarge) / (PERMUTATIONS + 1),
    exact,
    smallestP: 1 / splits,
  };
}
