import { quantileOfSorted } from './describe.js';
import { normalQuantile } from './normal.js';
import { refuseNaN } from './refuse-nan.js';

/** The two ends of an interval. */
export interface Interval {
  low: number;
  high: number;
}

/** A figure with its interval. */
export interface Estimate extends Interval {
  value: number;
}

/**
 * Wilson's (1927) score interval for a share. It has width even at 0 and at 1.
 * @example wilsonInterval(1, 20) // 0.0089 to 0.2361
 */
export function wilsonInterval(successes: number, trials: number, confidence = 0.95): Interval {
  refuseNaN('wilsonInterval', [successes, trials]);
  const z = normalQuantile((1 + confidence) / 2);
  const centre = successes + (z * z) / 2;
  const halfWidth = z * Math.sqrt((successes * (trials - successes)) / trials + (z * z) / 4);
  return {
    low: successes === 0 ? 0 : (centre - halfWidth) / (trials + z * z),
    high: successes === trials ? 1 : (centre + halfWidth) / (trials + z * z),
  };
}

/**
 * Efron's percentile interval, from a statistic's value in each resample.
 * @example percentileInterval([0, 10, 20, 30, 40], 0.5) // 10 to 30
 */
export function percentileInterval(resampled: ArrayLike<number>, confidence = 0.95): Interval {
  refuseNaN('percentileInterval', resampled);
  const sorted = Float64Array.from(resampled).sort();
  return {
    low: quantileOfSorted(sorted, (1 - confidence) / 2),
    high: quantileOfSorted(sorted, (1 + confidence) / 2),
  };
}

/** The value and the ends of a result that holds more. @internal */
export const estimateOf = ({ value, low, high }: Estimate): Estimate => ({ value, low, high });

/** An estimate with a rising function applied to its value and its ends. @internal */
export const mapEstimate = ({ value, low, high }: Estimate, map: (figure: number) => number): Estimate => ({
  value: map(value),
  low: map(low),
  high: map(high),
});
