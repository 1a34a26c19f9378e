import { groupBy, type Warning } from '@floor/core';
import { TOLERANCE } from '@floor/results';
import { boundedMean, type BoundedSample } from '@floor/stats';
import { type Metric, METRIC_NAMED } from '../options.js';
import { labelledSample } from '../people/corrected.js';
import type { Difference, Figure } from '../result.js';
import { yardstickOf } from '../series/series.js';
import { type Estimate, estimateFrom, type Subject } from './estimate.js';
import { pairedSample } from './intervals.js';
import { mapMetrics } from './metrics.js';
import { hasInterval, itemsNeeded, mapRatios, runNoise, withRunNoise } from './run-noise.js';

/** A subject whose own figures are known. */
export interface Measured extends Subject {
  estimate: Estimate;
}

/** Beyond this many systems, only neighbours in rank are compared. */
const MOST_FULLY_COMPARED = 12;

/** The best metric that a system has, starting from the headline. */
function leadingMetric(subject: Measured): Metric {
  const { estimate, settings, people } = subject;
  const metrics = [METRIC_NAMED[settings.metric], 'floorAdjusted', 'mean'] as const;
  const isKnown = (metric: Metric) =>
    people ? labelledSample(subject, estimate.items, metric) : Number.isFinite(estimate.point[metric]);
  return metrics.find(isKnown) ?? 'winRate';
}

/** The first system's figures minus the second's, on the items that both have; null if there is none. */
export function differenceOf(first: Measured, second: Measured): Difference | null {
  const theirs = new Map(second.estimate.items.map(({ item, cells }) => [item.id, cells]));
  const both = first.estimate.items.filter(({ item }) => theirs.has(item.id));
  if (both.length === 0) return null;
  const matching = both.map(({ item }) => ({ item, cells: theirs.get(item.id)! }));
  const [a, b] = [estimateFrom(first, both), estimateFrom(second, matching)];
  // People's labels set the difference of two systems, and not that of two judges.
  const corrected = Boolean(first.people && second.people) && first.series.judge === second.series.judge;
  const labelled = (metric: Metric): BoundedSample | undefined => {
    const [own, other] = [labelledSample(first, a.items, metric), labelledSample(second, b.items, metric)];
    if (!own || !other) return undefined;
    const labels = { values: own.labels!.values, baseline: other.labels!.values };
    return { ...own, baseline: other.values, baselineRange: other.range, labels };
  };
  const samples = mapMetrics((metric) =>
    corrected
      ? labelled(metric)
      : Number.isFinite(a.point[metric] - b.point[metric]) && pairedSample([first, a], [second, b], metric),
  );
  const figures = mapMetrics((metric): Figure | null => {
    if (!samples[metric]) return null;
    const { value, low, high } = boundedMean(samples[metric]);
    return { value: corrected ? value : a.point[metric] - b.point[metric], low, high };
  });
  const noises = mapRatios((ratio) => [runNoise(first, a, ratio), runNoise(second, b, ratio)]);
  const commonMode = mapRatios((ratio) => withRunNoise(figures[ratio], noises[ratio]));

  const metric = leadingMetric(first);
  const item = figures[metric];
  const isWidened = first.settings.interval === 'common-mode' && metric !== 'mean' && metric !== 'winRate';
  const deciding = isWidened ? commonMode[metric] : item;
  const shared = isWidened ? noises[metric].filter((noise) => noise !== null) : [];
  return {
    first: first.series.name,
    second: second.series.name,
    reference: first.series.reference ?? null,
    judge: first.series.judge ?? null,
    items: a.items.length,
    ...figures,
    commonMode: Object.values(commonMode).some(Boolean) ? commonMode : null,
    metric,
    corrected,
    distinct:
      (corrected || first.people === undefined) &&
      hasInterval(deciding) &&
      (deciding.low > TOLERANCE || deciding.high < -TOLERANCE),
    itemsNeeded:
      item && deciding && samples[metric] && !corrected
        ? itemsNeeded(Math.abs(item.value), samples[metric], shared)
        : null,
  };
}

/** Paired differences between the candidates that share a judge and a reference, the better one first. */
export function compareSystems(all: readonly Measured[], warnings: Warning[]): Difference[] {
  const candidates = all.filter(
    ({ series, estimate }) => series.role === 'candidate' && estimate.items.length > 0,
  );
  const groups = groupBy(candidates, ({ series }) => yardstickOf(series));
  return [...groups.values()].flatMap((group) => {
    const metric = leadingMetric(group[0]!);
    const standing = (one: Measured): number => {
      const sample = labelledSample(one, one.estimate.items, metric);
      return sample ? boundedMean(sample).value : one.estimate.point[metric];
    };
    const ranked = group
      .map((one) => ({ one, value: standing(one) }))
      .sort((a, b) => b.value - a.value || 0)
      .map(({ one }) => one);
    const rivals = ranked.length > MOST_FULLY_COMPARED ? 1 : ranked.length;
    const message = `With more than ${MOST_FULLY_COMPARED} systems, each is compared only with the next in rank.`;
    if (rivals < ranked.length) warnings.push({ code: 'neighbours_only', message });
    return ranked.flatMap((first, rank) =>
      ranked.slice(rank + 1, rank + 1 + rivals).flatMap((second) => differenceOf(first, second) ?? []),
    );
  });
}
