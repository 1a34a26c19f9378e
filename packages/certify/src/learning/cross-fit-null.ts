import { mean } from '@floor/stats';

/**
 * Cross-fitting uses each pair of rows twice, once with each as the training row, so a score that is held fixed in a
 * permutation shows only half of its variance (Hoeffding's U-statistics, 1948).
 */
export const CROSS_FIT_WIDENING = Math.SQRT2;

/** Widens a cross-fitted reader's null draws, in place. */
export function widen(draws: Float64Array): void {
  const centre = mean(draws.filter((value) => !Number.isNaN(value)));
  draws.set(draws.map((value) => Math.min(1, Math.max(0, centre + CROSS_FIT_WIDENING * (value - centre)))));
}
