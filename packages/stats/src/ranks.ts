import { correlation } from './describe.js';
import { refuseNaN } from './refuse-nan.js';

/** How many of these sorted values are below one. It has no branch on the data, which would be mispredicted half the time. */
export function countBelow(sorted: Float64Array, value: number): number {
  let low = 0;
  for (let size = sorted.length; size > 0; size >>= 1) {
    low += -Number(sorted[low + (size >> 1)]! < value) & ((size + 1) >> 1);
  }
  return low;
}

/** Ranks from 1, with tied values sharing the mean of their places. @internal */
export function ranks(values: ArrayLike<number>): Float64Array {
  refuseNaN('ranks', values);
  const sorted = new Float64Array(values).sort();
  const rankAt = new Float64Array(sorted.length);
  for (let start = 0, end = 0; start < sorted.length; start = end) {
    do end++;
    while (end < sorted.length && sorted[end] === sorted[start]);
    rankAt[start] = (start + end + 1) / 2;
  }
  const result = new Float64Array(values.length);
  for (let i = 0; i < result.length; i++) result[i] = rankAt[countBelow(sorted, values[i]!)]!;
  return result;
}

/**
 * The chance that a label-1 score is above a label-0 score, with ties as half (Mann and Whitney); NaN with one class.
 * @example auroc([0.1, 0.4, 0.35, 0.8], [0, 0, 1, 1]) // 0.75
 */
export function auroc(scores: ArrayLike<number>, labels: ArrayLike<number>): number {
  refuseNaN('auroc', labels);
  const ranked = ranks(scores);
  let ones = 0;
  let rankSum = 0;
  for (let i = 0; i < ranked.length; i++) {
    ones += labels[i]!;
    rankSum += ranked[i]! * labels[i]!;
  }
  return (rankSum - (ones * (ones + 1)) / 2) / (ones * (scores.length - ones));
}

/**
 * Spearman's rank correlation; null if either side is constant.
 * @example rankCorrelation([1, 2, 3], [1, 10, 100]) // 1
 */
export function rankCorrelation(xs: ArrayLike<number>, ys: ArrayLike<number>): number | null {
  return correlation(ranks(xs), ranks(ys));
}

/** Kendall's tau-b, in time that is quadratic in the length; null if either side is constant. @internal */
export function kendallTau(xs: readonly number[], ys: readonly number[]): number | null {
  let [agreement, untiedX, untiedY] = [0, 0, 0];
  for (let i = 0; i < xs.length; i++) {
    for (let j = 0; j < i; j++) {
      const [x, y] = [Math.sign(xs[i]! - xs[j]!), Math.sign(ys[i]! - ys[j]!)];
      agreement += x * y;
      untiedX += x * x;
      untiedY += y * y;
    }
  }
  return untiedX * untiedY > 0 ? agreement / Math.sqrt(untiedX * untiedY) : null;
}
