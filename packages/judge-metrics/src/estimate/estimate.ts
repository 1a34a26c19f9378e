import { seriesKey } from '@floor/results';
import { resampleStratum, STRATUM_COLUMNS } from '@floor/stats';
import type { Metric, Settings } from '../options.js';
import type { People } from '../people/labels.js';
import type { DeclineFloor } from '../result.js';
import type { ScoredItem } from '../series/cells.js';
import type { Series } from '../series/series.js';
import { type DeclineLevel, mapMetrics, metricValues, type MetricValues } from './metrics.js';
import { pooledSums, runSums, stratify, stratumOf, unitsOf } from './strata.js';
import type { UnitScore } from './unit-mean.js';

/** What declining earns from one judge. */
export interface Decline extends Pick<DeclineFloor, 'source' | 'system' | 'answers'> {
  observed: DeclineLevel;
  resampled: DeclineLevel;
  /** The scores that it was measured on, with failed judgments at their best. */
  atBest: UnitScore[];
}

/** One series, and what is needed to put figures on it. */
export interface Subject {
  series: Series;
  decline: Decline | undefined;
  settings: Settings;
  /** Set if labels were given: null where none is of this series. */
  people?: People | null;
}

/** The metrics of some items. */
export interface Estimate {
  items: readonly ScoredItem[];
  units: number;
  /** On the rubric's own scale. */
  meanReference: number;
  point: Record<Metric, number>;
  byRun: MetricValues;
  /** Missing for a single unit, which shows nothing of how units vary. */
  resampled: MetricValues | undefined;
}

/** The metrics of some items, with the resampled sums if there are any. */
export function estimateFrom(subject: Subject, items: readonly ScoredItem[], sums?: Float64Array): Estimate {
  const { series, decline } = subject;
  const all = stratumOf(series, '', unitsOf(items));
  const totals = pooledSums(all);
  const point = metricValues(series, totals, decline?.observed);
  return {
    items,
    units: all.units,
    meanReference: totals[1]! / totals[3]! + series.min,
    point: mapMetrics((metric) => point[metric][0]!),
    byRun: metricValues(series, runSums(all), decline?.observed),
    resampled: sums && all.units > 1 ? metricValues(series, sums, decline?.resampled) : undefined,
  };
}

/** The stratified two-level bootstrap. `onStratum` sees each stratum's own sums, which are a bootstrap of it. */
export function resampleItems(
  { series, settings }: Omit<Subject, 'decline'>,
  items: readonly ScoredItem[],
  onStratum?: (name: string, sums: Float64Array) => void,
): Float64Array {
  const { resamples, seed } = settings;
  const draws = { resamples, seed, stream: seriesKey({ solver: series.name, judge: series.judge }) };
  const totals = new Float64Array(resamples * STRATUM_COLUMNS);
  for (const [name, units] of stratify(unitsOf(items))) {
    const sums = resampleStratum(stratumOf(series, name, units), draws);
    for (let at = 0; at < totals.length; at++) totals[at]! += sums[at]!;
    onStratum?.(name, sums);
  }
  return totals;
}
