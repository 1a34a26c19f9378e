import { log, sum } from '@floor/stats';
import { type Design, FOLD_COUNT } from './design.js';
import type { FeatureMatrix } from './features/feature-matrix.js';
import type { Model } from './probes/probe.js';

/**
 * A feature with c1 and c0 training entries in the two classes weighs ln(stride·c1 + 1) − ln(stride·c0 + 1),
 * plus a term for the classes' sizes. It counts only if c1 + c0 is at least `least`.
 */
export const MODELS: Record<Model, { stride: number; least: number }> = {
  presence: { stride: 2, least: 2 },
  count: { stride: 1, least: 0 },
  vote: { stride: 0, least: 16 },
};

/** The `vote` model's weight: ±1 for a count that is four standard deviations, and one more, from its share. */
function voteOf(ones: number, total: number, share: number): number {
  const excess = ones - share * total;
  return Math.abs(excess) < 4 * Math.sqrt(total * share * (1 - share)) + 1 ? 0 : Math.sign(excess);
}

const ABSENT = 2 * FOLD_COUNT;
let logs = new Float64Array(0);

function logsUpTo(largest: number): Float64Array {
  if (largest >= logs.length) logs = Float64Array.from({ length: largest + 1 }, (_, n) => log(n));
  return logs;
}

/** Per source item: the sum of its features' weights and how many were used. Per fold: the features seen in training. */
function sumWeights(
  { itemCount, starts, members, copies }: FeatureMatrix,
  model: Model,
  cells: Uint8Array,
  share: number,
) {
  const { stride, least } = MODELS[model];
  const logOf = logsUpTo(stride * (starts.at(-1)! - (starts.at(-2) ?? 0)) + 1);
  const sums = new Float64Array(2 * itemCount);
  const vocabulary = new Float64Array(FOLD_COUNT);
  const counts = new Int32Array(ABSENT + 1);
  const terms = new Float64Array(ABSENT + 2);
  for (let feature = 0; feature < copies.length; feature++) {
    const [start, end, times] = [starts[feature]!, starts[feature + 1]!, copies[feature]!];
    if (end - start <= least) continue;
    for (let at = start; at < end; at++) counts[cells[members[at]!]!]!++;
    const zeros = counts[0]! + counts[2]! + counts[4]! + counts[6]! + counts[8]!;
    const ones = end - start - zeros - counts[ABSENT]!;
    for (let cell = 0; cell < ABSENT; cell += 2) {
      const c0 = zeros - counts[cell]!;
      const c1 = ones - counts[cell + 1]!;
      const used = c0 + c1 >= least ? times : 0;
      terms[cell] =
        used * (stride > 0 ? logOf[stride * c1 + 1]! - logOf[stride * c0 + 1]! : voteOf(c1, c0 + c1, share));
      terms[cell + 1] = used;
      if (c0 + c1 > 0) vocabulary[cell >> 1]! += times;
      counts[cell] = counts[cell + 1] = 0;
    }
    counts[ABSENT] = 0;
    for (let at = start; at < end; at++) {
      const item = members[at]!;
      const cell = cells[item]! & ~1;
      sums[2 * item]! += terms[cell]!;
      sums[2 * item + 1]! += terms[cell + 1]!;
    }
  }
  return { sums, vocabulary };
}

/** Each item's score for label 1, from a fit to the other four folds, in float64. */
export function outOfFoldScores(
  matrix: FeatureMatrix,
  model: Model,
  { items, folds, labels }: Pick<Design, 'items' | 'folds' | 'labels'>,
): Float64Array {
  const cells = new Uint8Array(matrix.itemCount).fill(ABSENT);
  items.forEach((item, i) => (cells[item] = 2 * folds[i]! + labels[i]!));
  const { sums, vocabulary } = sumWeights(matrix, model, cells, sum(labels) / labels.length);
  if (model === 'vote') return Float64Array.from(items, (item) => sums[2 * item]!);

  const masses = new Float64Array(ABSENT);
  for (const item of items) masses[cells[item]!]! += model === 'count' ? sums[2 * item + 1]! : 1;
  const trainingMass = (fold: number, label: number): number =>
    masses.reduce(
      (total, mass, cell) => (cell >> 1 !== fold && (cell & 1) === label ? total + mass : total),
      0,
    );
  const classTerms = vocabulary.map((size, fold) => {
    const [zeros, ones] = [trainingMass(fold, 0), trainingMass(fold, 1)];
    if (model === 'count') return log(zeros + Math.max(1, size)) - log(ones + Math.max(1, size));
    return zeros > 0 && ones > 0 ? log(zeros + 1) - log(ones + 1) : NaN;
  });

  const scores = new Float64Array(items.length);
  items.forEach((item, i) => {
    const score = sums[2 * item]! + sums[2 * item + 1]! * classTerms[folds[i]!]!;
    // Rounding makes sums that are equal in real numbers equal here too. A fold that lacks a class scores 0.
    scores[i] = Number.isNaN(score) ? 0 : Math.floor(score * 1e9 + 0.5) / 1e9;
  });
  return scores;
}
