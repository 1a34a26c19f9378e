import { TOLERANCE } from '@floor/results';
import { percentileInterval, STRATUM_COLUMNS } from '@floor/stats';
import type { Figure } from '../result.js';
import type { Series } from '../series/series.js';
import { type Metric, METRICS } from '../options.js';

/** Each metric's value in every row of a table of sums. NaN marks a value that does not exist. */
export type MetricValues = Record<Metric, Float64Array>;

/** The decline floor: a ratio that was given, or the declined answers' mean score, from the scale's minimum. */
export type DeclineLevel = { ratio: number } | { score: (row: number) => number };

export function mapMetrics<Value>(valueOf: (metric: Metric) => Value): Record<Metric, Value> {
  return Object.fromEntries(METRICS.map((metric) => [metric, valueOf(metric)])) as Record<Metric, Value>;
}

const over = (top: number, bottom: number): number => (bottom > TOLERANCE ? top / bottom : NaN);

export const orNull = (value: number | undefined): number | null => (Number.isFinite(value) ? value! : null);

/**
 * A raw ratio, rescaled so that declining is 0 and the reference is 1. NaN unless `decline` is below 1.
 *
 * @example
 * aboveDecline(0.65, 0.3); // 0.5
 */
export const aboveDecline = (raw: number, decline: number): number => over(raw - decline, 1 - decline);

/** D: the mean score of declined answers over the mean reference score. */
export function declineRatio(
  level: DeclineLevel | undefined,
  row: number,
  min: number,
  reference: number,
): number {
  if (!level) return NaN;
  return 'ratio' in level ? level.ratio : over(level.score(row) + min, reference);
}

/** Turns sums into metrics, for every run or resample that the table holds. */
export function metricValues(series: Series, sums: Float64Array, decline?: DeclineLevel): MetricValues {
  const { min, hasScores, hasReference, hasVerdicts } = series;
  const rows = sums.length / STRATUM_COLUMNS;
  const values = mapMetrics(() => new Float64Array(rows).fill(NaN));
  for (let row = 0; row < rows; row++) {
    const at = row * STRATUM_COLUMNS;
    const [score, reference, points, weight] = [sums[at]!, sums[at + 1]!, sums[at + 2]!, sums[at + 3]!];
    if (hasVerdicts) values.winRate[row] = over(points, weight);
    if (hasScores) values.mean[row] = over(score + min * weight, weight);
    if (!hasReference) continue;
    const raw = over(score + min * weight, reference + min * weight);
    values.raw[row] = raw;
    values.floorAdjusted[row] = over(score, reference);
    values.aboveDecline[row] = aboveDecline(raw, declineRatio(decline, row, min, reference / weight + min));
  }
  return values;
}

/** A value with its percentile interval. There is no interval if more than a tail of resamples has no value. */
export function figureOf(value: number, resampled: Float64Array | undefined): Figure | null {
  if (!Number.isFinite(value)) return null;
  const defined = resampled?.filter((draw) => Number.isFinite(draw));
  if (!defined || defined.length < 0.975 * resampled!.length) return { value, low: null, high: null };
  return { value, ...percentileInterval(defined) };
}
