import { type Random, shuffle } from '@floor/stats';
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

/** Chooses one of a cell's splits for each permutation. */
type PickSplits = (splits: number, random: Random) => Uint16Array;

const pickFreely: PickSplits = (splits, random) => {
  const picks = new Uint16Array(PERMUTATIONS);
  for (let draw = 0; draw < PERMUTATIONS; draw++) picks[draw] = random.below(splits);
  return picks;
};

/**
 * Takes each split equally often, in random order (Latin hypercube sampling). One changed cell of 5 + 5 draws has
 * p = 1/126, which free picks would put above 0.01 one time in five.
 */
export const pickEvenly: PickSplits = (splits, random) => {
  if (splits > PERMUTATIONS) return pickFreely(splits, random);
  const order = shuffle(Uint16Array.from(Array(splits).keys()), random);
  const picks = new Uint16Array(PERMUTATIONS);
  for (let draw = 0; draw < PERMUTATIONS; draw++) picks[draw] = order[draw % splits]!;
  return shuffle(picks, random);
};

const STILL = {
  moved: new Uint8Array(PERMUTATIONS),
  size: new Float64Array(PERMUTATIONS),
  chanceMoved: 0,
  p: 1,
};

/** Scores every split once where they are few, and a sample of them otherwise. */
export function shuffleCell(pairs: Pairs, random: Random, pick = pickFreely): CellNull {
  const { early, late, observed } = pairs;
  const splits = countSplits(early, late);
  if (pairs.allAgree) return { ...STILL, observed, exact: true, smallestP: 1 / splits };
  const exact = splits <= MOST_LISTED_SPLITS;
  const scores: SplitScore[] = [];
  if (exact) forEachSplit(early, late, (split) => scores.push(pairs.score(split)));
  else {
    const split = pairs.observedSplit();
    while (scores.length < PERMUTATIONS) scores.push(pairs.score(shuffle(split, random)));
  }

  const picks = exact ? pick(splits, random) : undefined;
  const moved = new Uint8Array(PERMUTATIONS);
  const size = new Float64Array(PERMUTATIONS);
  for (let draw = 0; draw < PERMUTATIONS; draw++) {
    const score = scores[picks ? picks[draw]! : draw]!;
    moved[draw] = Number(score.moved);
    size[draw] = score.size;
  }
  const asLarge = scores.filter((score) => score.size >= observed.size - TOLERANCE).length;
  const chanceMoved = scores.filter((score) => score.moved).length / scores.length;
  const p = exact ? asLarge / splits : (1 + asLarge) / (PERMUTATIONS + 1);
  return { observed, moved, size, chanceMoved, p, exact, smallestP: 1 / splits };
}
