// The judge's figures, as samples for `boundedMean`.

import { type BoundedSample, type Interval, mean, sum } from '@floor/stats';
import type { Metric, Ratio } from '../options.js';
import type { Figure } from '../result.js';
import { type AnswerScore, answersOf, pointsOf, type ScoredItem, weightOf } from '../series/cells.js';
import type { Series } from '../series/series.js';
import type { Estimate, Subject } from './estimate.js';
import { aboveDecline, metricValues } from './metrics.js';
import { ratioSample, testedRatio } from './ratio-test.js';
import { holding, meanOfUnits } from './unit-mean.js';

/** Where a ratio counts its scores from, itself counted from the scale's minimum. */
export const zeroOf = ({ min }: Series, ratio: Ratio): number => (ratio === 'raw' ? -min : 0);

/** A measured decline floor is put at whichever end of its own interval is worse. */
export function ratioInterval(
  { series, decline }: Subject,
  items: readonly ScoredItem[],
  ratio: Ratio,
  exact = false,
): Figure | null {
  const from = (zero: number) => testedRatio({ ...ratioSample(items, series.span, zero), exact });
  if (ratio !== 'aboveDecline') return from(zeroOf(series, ratio));
  const { observed } = decline!;
  if ('ratio' in observed) {
    const raw = from(zeroOf(series, 'raw'));
    const rescaled = (end: number | null) => (end === null ? null : aboveDecline(end, observed.ratio));
    return raw && { value: rescaled(raw.value)!, low: rescaled(raw.low), high: rescaled(raw.high) };
  }
  const { low, high } = meanOfUnits(decline!.atBest, { low: 0, high: series.span });
  const figures = [from(low), from(high)];
  const extreme = (end: 'low' | 'high', pick: typeof Math.min) =>
    figures.every((figure) => figure?.[end] != null) ? pick(...figures.map((figure) => figure![end]!)) : null;
  const value = from(observed.score(0))?.value;
  return value === undefined
    ? null
    : { value, low: extreme('low', Math.min), high: extreme('high', Math.max) };
}

/** Each item's own value of a metric. The reference is held at its mean, which makes a ratio a mean too. */
export function sampleOf(
  { series, decline }: Subject,
  { items, meanReference }: Estimate,
  metric: Metric,
): BoundedSample & { values: number[] } {
  const reference = series.hasReference ? meanReference - series.min : 0;
  const endAt = (end: number): number => {
    const sums = Float64Array.of(end * series.span, reference, end, 1);
    return metricValues(series, sums, decline?.observed)[metric][0]!;
  };
  const [low, high] = [endAt(0), endAt(1)];
  const answers = items.map(({ cells }) => answersOf(series, cells));
  const shareOf = (cells: readonly AnswerScore[]): number =>
    metric === 'winRate'
      ? sum(cells.map(pointsOf)) / sum(cells.map(weightOf))
      : mean(cells.map(({ score }) => score)) / series.span;
  const values = answers.map((cells) => low + (high - low) * shareOf(cells));
  const weights = answers.map((cells) => mean(cells.map(weightOf)));
  return {
    values,
    range: holding({ low, high }, values),
    weights: weights.some((weight) => weight !== 1) ? weights : undefined,
    clusters: items.map(({ item }) => item.unit),
  };
}

/** A metric of one system against the same of another. Both estimates must be of the same items. */
export function pairedSample(
  first: [Subject, Estimate],
  second: [Subject, Estimate],
  metric: Metric,
): BoundedSample {
  const [own, other] = [sampleOf(...first, metric), sampleOf(...second, metric)];
  if (metric !== 'mean' && metric !== 'winRate') {
    // By the delta method. Where both have the same reference scores, this comes to nothing.
    const ratio = (first[1].point[metric] + second[1].point[metric]) / 2;
    const deviations = ([{ series }, { items, meanReference }]: typeof first, { low, high }: Interval) =>
      items.map(({ cells }) => {
        const deviation = mean(cells.map((cell) => cell.reference)) + series.min - meanReference;
        return (deviation * (high - low)) / series.span;
      });
    const [a, b] = [deviations(first, own.range), deviations(second, other.range)];
    own.values = own.values.map((value, item) => value - ratio * (a[item]! - b[item]!));
  }
  const range = holding(own.range, own.values);
  return { ...own, range, baseline: other.values, baselineRange: other.range };
}
