import { type Interval, variance } from '@floor/stats';

export const Z95 = 1.96;

/** The standard error that a 95% interval implies. */
const standardError = ({ low, high }: Interval): number => (high - low) / (2 * Z95);

/**
 * σ between runs: the sample SD of the per-run ratios. Null for one run.
 *
 * @example
 * runSigma([0.4, 0.5, 0.6]); // 0.1
 */
export function runSigma(ratios: ArrayLike<number>): number | null {
  const spread = variance(ratios);
  return spread === null || Number.isNaN(spread) ? null : Math.sqrt(spread);
}

/** The noise that all items of a run share, and how many runs average it away. */
export interface RunNoise {
  sigma: number;
  runs: number;
}

export const runVariance = (noises: readonly RunNoise[]): number =>
  noises.reduce((total, { sigma, runs }) => total + sigma ** 2 / runs, 0);

/**
 * BOAR's common-mode interval, value ± 1.96·√(SE² + σ²/runs), where SE comes from the item interval.
 * For a difference, give the noise of both systems.
 *
 * @example
 * commonModeInterval({ value: 0.5, low: 0.5, high: 0.5 }, { sigma: 0.1, runs: 4 }); // 0.402 to 0.598
 */
export function commonModeInterval(item: Interval & { value: number }, ...noises: RunNoise[]): Interval {
  const halfWidth = Z95 * Math.sqrt(standardError(item) ** 2 + runVariance(noises));
  return { low: item.value - halfWidth, high: item.value + halfWidth };
}
