import { log, sum } from '@floor/stats';
import { type Design, FOLD_COUNT } from '../design.js';
import type { Model } from '../probes/probe.js';
import type { Kernel } from './kernel.js';
import type { StoredMatrix } from './stored-matrix.js';

/**
 * A feature with c1 and c0 training entries in the two classes weighs ln(stride·c1 + 1) − ln(stride·c0 + 1),
 * plus a term for the classes' sizes. It counts only if c1 + c0 is at least `least`.
 */
export const MODELS: Record<Model, { stride: number; least: number }> = {
  presence: { stride: 2, least: 2 },
  count: { stride: 1, least: 0 },
};

/** The cell of an item that takes no part. */
export const ABSENT = 2 * FOLD_COUNT;
let logs = new Float64Array(0);

function logsUpTo(largest: number): Float64Array {
  if (largest >= logs.length) logs = new Float64Array(largest + 1).map((_, n) => log(n));
  return logs.subarray(0, largest + 1);
}

/** Per fold, what each feature used adds for the classes' sizes; NaN where the fold must score 0. */
function classTerms(model: Model, masses: Float64Array, vocabulary: Uint32Array): number[] {
  return Array.from(vocabulary, (size, fold) => {
    const training = (label: number): number =>
      sum(masses.filter((_, cell) => cell >> 1 !== fold && (cell & 1) === label));
    const [zeros, ones] = [training(0), training(1)];
    if (model === 'count') return log(zeros + Math.max(1, size)) - log(ones + Math.max(1, size));
    return zeros > 0 && ones > 0 ? log(zeros + 1) - log(ones + 1) : NaN;
  });
}

/**
 * For each item, two numbers: the sum of its features' weights, from the counts of the other folds, and how many were
 * used. An item's cell is twice its fold plus its label. `vocabulary` has each fold's features seen in training.
 * Both are views that the kernel's next call overwrites.
 */
export function sumWeights(
  kernel: Kernel,
  matrix: StoredMatrix,
  { stride, least }: (typeof MODELS)[Model],
  cells: Uint8Array,
): { sums: Float64Array; vocabulary: Uint32Array } {
  const base = kernel.top;
  const inputs = [kernel.copy(cells), kernel.copy(logsUpTo(stride * matrix.longest + 1))];
  const [sums, vocabulary] = [kernel.zeros(16 * matrix.itemCount), kernel.zeros(4 * FOLD_COUNT)];
  kernel.call.sumWeights(...matrix.stored, ...inputs, stride, least, sums, vocabulary);
  kernel.top = base;
  return {
    sums: kernel.doubles(sums, 2 * matrix.itemCount),
    vocabulary: kernel.words(vocabulary, FOLD_COUNT),
  };
}

/** Each item's score for label 1, from a fit to the other four folds, in float64. */
export function outOfFoldScores(
  kernel: Kernel,
  matrix: StoredMatrix,
  model: Model,
  { items, folds, labels }: Pick<Design, 'items' | 'folds' | 'labels'>,
): Float64Array {
  const cells = new Uint8Array(matrix.itemCount).fill(ABSENT);
  for (let i = 0; i < items.length; i++) cells[items[i]!] = 2 * folds[i]! + labels[i]!;
  const { sums, vocabulary } = sumWeights(kernel, matrix, MODELS[model], cells);

  const masses = new Float64Array(ABSENT);
  for (let i = 0; i < items.length; i++)
    masses[cells[items[i]!]!]! += model === 'count' ? sums[2 * items[i]! + 1]! : 1;
  const terms = classTerms(model, masses, vocabulary);
  const scores = new Float64Array(items.length);
  for (let i = 0; i < items.length; i++) {
    const score = sums[2 * items[i]!]! + sums[2 * items[i]! + 1]! * terms[folds[i]!]!;
    // Rounding makes sums that are equal in real numbers equal here too.
    scores[i] = Number.isNaN(score) ? 0 : Math.floor(score * 1e9 + 0.5) / 1e9;
  }
  return scores;
}
