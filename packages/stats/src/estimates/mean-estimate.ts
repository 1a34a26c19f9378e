import { mean, variance } from '../describe.js';
import { refuseNaN } from '../refuse-nan.js';

/** A mean over independent units. */
export interface MeanEstimate {
  n: number;
  mean: number;
  /** Null where it cannot be computed, as with one unit. */
  standardError: number | null;
}

/**
 * The mean and its standard error, with n − 1. Average each unit's repeats first: they are not units.
 * @example meanEstimate([1, 1, 0, 0]) // { n: 4, mean: 0.5, standardError: 0.2887 }
 */
export function meanEstimate(units: ArrayLike<number>): MeanEstimate {
  refuseNaN('meanEstimate', units);
  const spread = variance(units);
  const n = units.length;
  return { n, mean: mean(units), standardError: spread === null ? null : Math.sqrt(spread / n) };
}
