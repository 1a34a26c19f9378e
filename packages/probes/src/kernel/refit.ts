import { log } from '@floor/stats';
import { type Design, FOLD_COUNT } from '../design.js';
import type { Model } from '../probes/probe.js';
import { MODELS } from './fit.js';
import type { Kernel } from './kernel.js';
import type { StoredMatrix } from './stored-matrix.js';

// Mirrors of assembly/: the longest header of a record, and the tables of weights.
const HEADER_WORDS = 7;
const RARE = 16;
const TABLE_BYTES = RARE * 64 + 256 * 256 * 4;

/** Where one test's per-item data lie in the kernel's memory. */
export interface Lanes {
  labels: number;
  scores: number;
  folds: number;
}

/** The finest fixed-point scale at which no score can reach 2^30, since ranking needs one more bit. */
function scaleFor(used: Uint32Array, largestNumber: number): number {
  const mostUsed = used.reduce((a, b) => Math.max(a, b), 1);
  // A weight and a class term are each at most ln of the largest number, and rounding adds at most 64 to both.
  return Math.max(1, Math.floor((2 ** 30 / mostUsed - 64) / (2 * log(largestNumber))));
}

/** Lays a matrix out for one design. The function returned refits Naive Bayes to whatever labels are in the lanes. */
export function prepareRefit(
  kernel: Kernel,
  matrix: StoredMatrix,
  model: Model,
  design: Design,
  lanes: Lanes,
): () => void {
  const { items, folds } = design;
  const { stride, least } = MODELS[model];
  const used = kernel.zeros(4 * items.length);
  const smoothing = kernel.zeros(4 * FOLD_COUNT);
  const places = kernel.reserve(4 * matrix.itemCount);
  const placeOf = kernel.words(places, matrix.itemCount).fill(-1);
  items.forEach((item, i) => (placeOf[item] = (i << 8) | folds[i]!));

  const scratch = kernel.reserve(4 * (matrix.longest + 1));
  const stream = kernel.reserve(4 * (matrix.entryCount + HEADER_WORDS * matrix.featureCount));
  const end = kernel.call.layOut(...matrix.stored, places, least, scratch, stream, used, smoothing) >>> 0;
  kernel.top = end;

  const { labels, scores } = lanes;
  const isCount = model === 'count';
  const masses = isCount ? used : kernel.copy(new Uint32Array(items.length).fill(1));
  const perFold = kernel.words(smoothing, FOLD_COUNT);
  perFold.set(perFold.map((vocabulary) => (isCount ? Math.max(1, vocabulary) : 1)));

  const size = Math.max(stride * Math.max(matrix.longest, RARE), items.length) + 2;
  const mass = kernel.words(masses, items.length).reduce((a, b) => a + b, Math.max(...perFold));
  const scale = scaleFor(kernel.words(used, items.length), Math.max(size, mass));
  const logs = kernel.reserve(4 * size);
  const planes = kernel.reserve(TABLE_BYTES);
  kernel.call.fillLogs(logs, size, scale, stride, least, planes);

  const ofClasses = [items.length, lanes.folds, masses, used, smoothing, Number(!isCount)];
  return () => {
    kernel.bytes(scores, 64 * items.length).fill(0);
    kernel.call.addWeights(stream, end, logs, planes, stride, least, labels, scores);
    kernel.call.addClassTerm(...ofClasses, logs, size, scale, labels, scores);
  };
}
