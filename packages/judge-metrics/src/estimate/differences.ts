import { groupBy, type Warning } from '@floor/core';
import { TOLERANCE } from '@floor/results';
import type { Difference } from '../result.js';
import type { ScoredItem } from '../series/cells.js';
import { type Metric, RATIO_NAMED } from '../options.js';
import { estimate, type Estimate, type Subject } from './estimate.js';
import { exactDifference, FEWEST_TO_RESAMPLE } from './exact.js';
import { figureOf, mapMetrics } from './metrics.js';
import { hasInterval, itemsNeeded, mapRatios, runNoise, withRunNoise } from './run-noise.js';

/** A subject whose own figures are known. */
export interface Measured extends Subject {
  estimate: Estimate;
}

/** Beyond this many systems, only neighbours in rank are compared. */
const MOST_FULLY_COMPARED = 12;

/** The best metric that a system has, starting from the headline. */
function leadingMetric({ estimate, settings }: Measured): Metric {
  const metrics = [RATIO_NAMED[settings.metric], 'floorAdjusted', 'mean'] as const;
  return metrics.find((metric) => Number.isFinite(estimate.point[metric])) ?? 'winRate';
}

/** Both systems on the items that both have, in the same strata, so that they get the same item draws. */
function onSharedItems(first: Measured, second: Measured): [Estimate, Estimate] {
  const theirs = new Map(second.estimate.items.map((scored) => [scored.item.id, scored]));
  const shared = first.estimate.items.filter(({ item }) => theirs.has(item.id));
  const aligned = shared.map(({ item }): ScoredItem => ({ item, cells: theirs.get(item.id)!.cells }));
  const sameStrata = shared.every(({ item }) => {
    const other = theirs.get(item.id)!.item;
    return item.category === other.category && item.unit === other.unit;
  });
  return [
    shared.length === first.estimate.items.length ? first.estimate : estimate(first, shared),
    shared.length === theirs.size && sameStrata ? second.estimate : estimate(second, aligned),
  ];
}

/** The first system's figures minus the second's; null if they share no item. */
export function differenceOf(first: Measured, second: Measured): Difference | null {
  const [a, b] = onSharedItems(first, second);
  if (a.items.length === 0) return null;
  const figures = mapMetrics((metric) => {
    const figure = figureOf(
      a.point[metric] - b.point[metric],
      a.resampled?.[metric].map((value, resample) => value - b.resampled![metric][resample]!),
    );
    if (!hasInterval(figure) || a.units >= FEWEST_TO_RESAMPLE) return figure;
    // The bootstrap's interval is kept inside, since only it allows for noise in the references.
    const { low, high } = exactDifference([first, a], [second, b], metric);
    return { value: figure.value, low: Math.min(low, figure.low), high: Math.max(high, figure.high) };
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
    distinct: hasInterval(deciding) && (deciding.low > TOLERANCE || deciding.high < -TOLERANCE),
    itemsNeeded:
      hasInterval(item) && deciding ? itemsNeeded(Math.abs(item.value), item, a.items.length, shared) : null,
  };
}

/** Paired differences between the candidates that share a judge and a reference, the better one first. */
export function compareSystems(all: readonly Measured[], warnings: Warning[]): Difference[] {
  const candidates = all.filter(
    ({ series, estimate }) => series.role === 'candidate' && estimate.items.length > 0,
  );
  const groups = groupBy(candidates, ({ series }) => JSON.stringify([series.judge, series.reference]));
  return [...groups.values()].flatMap((group) => {
    const metric = leadingMetric(group[0]!);
    const ranked = group.toSorted((a, b) => b.estimate.point[metric] - a.estimate.point[metric] || 0);
    const rivals = ranked.length > MOST_FULLY_COMPARED ? 1 : ranked.length;
    if (ranked.length > MOST_FULLY_COMPARED) {
      const message = `With more than ${MOST_FULLY_COMPARED} systems, each is compared only with the next in rank.`;
      warnings.push({ code: 'neighbours_only', message });
    }
    return ranked.flatMap((first, rank) =>
      ranked.slice(rank + 1, rank + 1 + rivals).flatMap((second) => differenceOf(first, second) ?? []),
    );
  });
}
