import { correlation } from './describe.js';

/** Ranks from 1, with tied values sharing the mean of their places. */
export function ranks(values: ArrayLike<number>): Float64Array {
  const sorted = Float64Array.from(values).sort();
  const rankOf = new Map<number, number>();
  for (let start = 0, end = 0; start < sorted.length; start = end) {
    do end++;
    while (end < sorted.length && sorted[end] === sorted[start]);
    rankOf.set(sorted[start]!, (start + end + 1) / 2);
  }
  return Float64Array.from(values, (value) => rankOf.get(value)!);
}

/** The chance that a label-1 score is above a label-0 score, with ties as half (Mann and Whitney); NaN with one class. */
export function auroc(scores: ArrayLike<number>, labels: ArrayLike<number>): number {
  let [ones, rankSum] = [0, 0];
  ranks(scores).forEach((rank, i) => {
    ones += labels[i]!;
    rankSum += rank * labels[i]!;
  });
  return (rankSum - (ones * (ones + 1)) / 2) / (ones * (scores.length - ones));
}

/** Spearman's rank correlation; null if either side is constant. */
export function rankCorrelation(xs: ArrayLike<number>, ys: ArrayLike<number>): number | null {
  return correlation(ranks(xs), ranks(ys));
}
