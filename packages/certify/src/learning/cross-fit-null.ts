/**
 * Cross-fitting uses each pair of rows twice, once with each as the training row, so a score that is held fixed in a
 * permutation shows only half of its variance (Hoeffding's U-statistics, 1948).
 */
export const CROSS_FIT_WIDENING = Math.SQRT2;

/** Widens a cross-fitted reader's null draws, in place. */
export function widen(draws: Float64Array): void {
  const real = draws.filter((value) => !Number.isNaN(value));
  const centre = real.reduce((a, b) => a + b, 0) / real.length;
  draws.forEach(
    (value, i) => (draws[i] = Math.min(1, Math.max(0, centre + CROSS_FIT_WIDENING * (value - centre)))),
  );
}
