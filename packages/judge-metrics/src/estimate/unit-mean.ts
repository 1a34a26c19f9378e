import { boundedMean, type Estimate, estimateOf, type Interval } from '@floor/stats';

export interface UnitScore {
  unit: string;
  score: number;
}

/** A range, widened for any scores that were kept outside the scale. */
export const holding = (range: Interval, scores: readonly number[]): Interval =>
  scores.reduce(
    ({ low, high }, score) => ({ low: Math.min(low, score), high: Math.max(high, score) }),
    range,
  );

/** A mean with its interval, over questions. */
export function meanOfUnits(scores: readonly UnitScore[], possible: Interval): Estimate {
  const values = scores.map(({ score }) => score);
  const clusters = scores.map(({ unit }) => unit);
  return estimateOf(boundedMean({ values, range: holding(possible, values), clusters }));
}
