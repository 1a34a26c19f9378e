// Intervals that hold at any size and skew, by Gaffke's bound. They decide a bar, and stand in for the bootstrap's
// where it has too little to draw from.

import { boundedMean, type Interval } from '@floor/stats';
import type { Metric, Ratio } from '../options.js';
import type { Figure } from '../result.js';
import type { ScoredItem } from '../series/cells.js';
import type { Series } from '../series/series.js';
import type { Estimate, Subject } from './estimate.js';
import { exactInterval } from './floors.js';
import { aboveDecline, metricValues } from './metrics.js';
import { ratioSample, testedRatio } from './ratio-test.js';
import { pooledSums, stratumOf, unitsOf } from './strata.js';

/** Below this many questions, a percentile interval covers clearly less than it says. */
export const FEWEST_TO_RESAMPLE = 20;

/** Where a ratio counts its scores from, itself counted from the scale's minimum. */
export const zeroOf = ({ min }: Series, ratio: Ratio): number => (ratio === 'raw' ? -min : 0);

/** A measured decline floor is put at whichever end of its own interval is worse. */
export function exactRatio(
  { series, decline }: Subject,
  items: readonly ScoredItem[],
  ratio: Ratio,
): Figure | null {
  const from = (zero: number) => testedRatio(ratioSample(items, series.span, zero));
  if (ratio !== 'aboveDecline') return from(zeroOf(series, ratio));
  const { observed } = decline!;
  if ('ratio' in observed) {
    const raw = from(zeroOf(series, 'raw'));
    const rescaled = (end: number | null) => (end === null ? null : aboveDecline(end, observed.ratio));
    return raw && { value: rescaled(raw.value)!, low: rescaled(raw.low), high: rescaled(raw.high) };
  }
  const { low, high } = exactInterval(decline!.atBest, { low: 0, high: series.span });
  const figures = [from(low), from(high)];
  const extreme = (end: 'low' | 'high', pick: typeof Math.min) =>
    figures.every((figure) => figure?.[end] != null) ? pick(...figures.map((figure) => figure![end]!)) : null;
  const value = from(observed.score(0))?.value;
  return value === undefined
    ? null
    : { value, low: extreme('low', Math.min), high: extreme('high', Math.max) };
}

interface UnitValues {
  values: number[];
  weights: number[];
  range: Interval;
}

/** Each question's own value of a metric. The reference is held at its mean, which makes a ratio a mean too. */
function unitValues(
  { series, decline }: Subject,
  { items, meanReference }: Estimate,
  metric: Metric,
): UnitValues {
  const reference = series.hasReference ? meanReference - series.min : 0;
  const valueOf = (score: number, points: number) =>
    metricValues(series, Float64Array.of(score, reference, points, 1), decline?.observed)[metric][0]!;
  const sums = unitsOf(items).map((unit) => pooledSums(stratumOf(series, '', [unit])));
  const values = sums.map(([score, , points, weight]) => valueOf(score! / weight!, points! / weight!));
  // Scores that were kept outside the scale widen the range.
  const range = values.reduce(
    ({ low, high }, value) => ({ low: Math.min(low, value), high: Math.max(high, value) }),
    { low: valueOf(0, 0), high: valueOf(series.span, 1) },
  );
  return { values, weights: sums.map(([, , , weight]) => weight!), range };
}

/** The exact interval of a metric that some items have. */
export function exactEnds(subject: Subject, estimate: Estimate, metric: Metric): Omit<Figure, 'value'> {
  const figure =
    metric === 'mean' || metric === 'winRate'
      ? boundedMean(unitValues(subject, estimate, metric), { exact: true })
      : exactRatio(subject, estimate.items, metric);
  return { low: figure?.low ?? null, high: figure?.high ?? null };
}

/** The exact interval of a paired difference. Both estimates must be of the same items. */
export function exactDifference(
  first: [Subject, Estimate],
  second: [Subject, Estimate],
  metric: Metric,
): Interval {
  const [a, b] = [unitValues(...first, metric), unitValues(...second, metric)];
  const values = a.values.map((value, unit) => value - b.values[unit]!);
  const range = { low: a.range.low - b.range.high, high: a.range.high - b.range.low };
  return boundedMean({ values, weights: a.weights, range }, { exact: true });
}
