import { groupBy } from '@floor/core';
import {
  bootstrapClusterMeans,
  bootstrapMeans,
  type Interval,
  mean,
  normalQuantile,
  pairedScoreInterval,
  quantileOfSorted,
  seeded,
  sum,
} from '@floor/stats';
import type { Difference, LiftSettings } from './result.js';

/** One difference per task, and what is known of the scores behind them. */
export interface Differences {
  values: Float64Array;
  /** Whether every repeat on both sides was a pass or a fail. */
  passFail: boolean;
  /** Each task's cluster, if clusters are the units. */
  clusters: readonly string[] | undefined;
}

export interface IntervalRule {
  settings: LiftSettings;
  /** With more units than this, and too many distinct values to resample by counts, the normal limit is used. */
  mostResampled: number;
  /** The share that the upper limit leaves above it; 2.5% unless set. */
  upperTail?: number;
}

const TAIL = 0.025;
// With fewer tasks than this apart from the commonest difference, a bootstrap covers too seldom.
const FEWEST_INFORMATIVE = 20;
const FEW_VALUES = 64;

/** Paired differences, with rounding error removed so that those equal on paper are equal. */
export function subtract(first: ArrayLike<number>, second: ArrayLike<number>): Float64Array {
  const differences = new Float64Array(first.length);
  for (let i = 0; i < first.length; i++)
    differences[i] = Math.round((first[i]! - second[i]!) * 1e12) / 1e12 + 0;
  return differences;
}

/** The total and size of each independent unit. */
export function unitsOf({ values, clusters }: Differences): { total: number; size: number }[] {
  if (!clusters) return Array.from(values, (total) => ({ total, size: 1 }));
  const members = groupBy(values, (_, task) => clusters[task]);
  return Array.from(members.values(), (cluster) => ({ total: sum(cluster), size: cluster.length }));
}

/** The standard error of the mean difference, by cluster if there are clusters; 0 for a single unit. */
export function standardErrorOf(differences: Differences): number {
  const [units, centre] = [unitsOf(differences), mean(differences.values)];
  const squares = sum(units.map(({ total, size }) => (total - size * centre) ** 2));
  return units.length < 2
    ? 0
    : Math.sqrt((squares * units.length) / (units.length - 1)) / differences.values.length;
}

/** The mean difference and its interval: a percentile bootstrap, or a score interval where that covers badly. */
export function estimateDifference(differences: Differences, rule: IntervalRule): Difference {
  const { values, passFail, clusters } = differences;
  const { settings, mostResampled, upperTail = TAIL } = rule;
  const value = mean(values);
  const units = clusters ? new Set(clusters).size : values.length;
  const { distinct, commonest } = tally(values);
  const informative = values.length - commonest;
  const byScore = (): Difference => ({ value, ...scoreInterval(values, units, rule), method: 'score' });

  if (informative < FEWEST_INFORMATIVE && (passFail || informative < commonest)) return byScore();
  if (units > mostResampled && (clusters || distinct > FEW_VALUES)) {
    const limit = (share: number, error: number): number => value + normalQuantile(share) * error;
    const error = standardErrorOf(differences);
    return { value, low: limit(TAIL, error), high: limit(1 - upperTail, error), method: 'normal' };
  }
  const random = seeded(settings.seed);
  const means = clusters
    ? bootstrapClusterMeans(unitsOf(differences), settings.resamples, random).sort()
    : bootstrapMeans(values, settings.resamples, random).sort();
  const [low, high] = [quantileOfSorted(means, TAIL), quantileOfSorted(means, 1 - upperTail)];
  return high - low > 1e-12 ? { value, low, high, method: 'bootstrap' } : byScore();
}

function tally(values: Float64Array): { distinct: number; commonest: number } {
  const sorted = values.toSorted();
  let [distinct, commonest] = [0, 0];
  for (let start = 0, end = 1; end <= sorted.length; end++) {
    if (sorted[end] === sorted[start]) continue;
    distinct++;
    commonest = Math.max(commonest, end - start);
    start = end;
  }
  return { distinct, commonest };
}

/**
 * Tango's interval, with a part of the scale counted as that part of a gain or loss, and a cluster as one pair.
 * Parts vary less than wholes, so both make the interval err on the wide side.
 */
function scoreInterval(values: Float64Array, units: number, rule: IntervalRule): Interval {
  const width = rule.settings.range.high - rule.settings.range.low;
  const count = (sign: number): number => (units * mean(values.map((d) => Math.max(0, sign * d)))) / width;
  const at = (tail: number): Interval => pairedScoreInterval(count(1), count(-1), units, 1 - 2 * tail);
  return { low: width * at(TAIL).low, high: width * at(rule.upperTail ?? TAIL).high };
}
