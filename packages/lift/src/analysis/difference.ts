import { groupBy } from '@floor/core';
import {
  bootstrapClusterMeans,
  bootstrapMeans,
  boundedMean,
  boundedMeanTest,
  guardInterval,
  type Interval,
  mean,
  normalQuantile,
  pairedScoreInterval,
  quantileOfSorted,
  seeded,
  sum,
} from '@floor/stats';
import type { Difference, LiftSettings } from './result.js';
import { differenceRange, type TaskValues, unitsOf, weightedMean } from './samples.js';

/** One difference per task, and what is known of the scores behind them. */
export interface Differences extends TaskValues {
  /** Whether every repeat on both sides was a pass or a fail. */
  passFail: boolean;
}

export interface IntervalRule {
  settings: LiftSettings;
  /** With more units than this, and too many distinct values to resample by counts, the normal limit is used. */
  mostResampled: number;
  /** The share that the upper limit leaves above it; 2.5% unless set. */
  upperTail?: number;
  /** Takes Gaffke's two-sided interval, whose low end can only fall when a score does. */
  exact?: boolean;
}

const TAIL = 0.025;
// With fewer tasks than this apart from the commonest difference, a bootstrap covers too seldom.
const FEWEST_INFORMATIVE = 20;
const FEW_VALUES = 64;
// A percentile interval falls short where tails are long, so past these shapes of the mean it is widened.
const MOST_SKEW = 0.1;
const MOST_KURTOSIS = 0.05;

/** Paired differences, with rounding error removed so that those equal on paper are equal. */
export function subtract(first: ArrayLike<number>, second: ArrayLike<number>): Float64Array {
  const differences = new Float64Array(first.length);
  for (let i = 0; i < first.length; i++)
    differences[i] = Math.round((first[i]! - second[i]!) * 1e12) / 1e12 + 0;
  return differences;
}

/** The total and size of each cluster. */
function clustersOf(values: Float64Array, clusters: readonly string[]): { total: number; size: number }[] {
  const members = groupBy(values, (_, task) => clusters[task]);
  return Array.from(members.values(), (cluster) => ({ total: sum(cluster), size: cluster.length }));
}

/** The standard error, skewness and excess kurtosis of the mean difference, by cluster if there are clusters. */
export function shapeOfMean({ values, weights, clusters }: Differences): {
  error: number;
  skew: number;
  kurtosis: number;
} {
  const centre = weightedMean(values, weights);
  const usual = weights ? mean(weights) : 1;
  const own = values.map((value, task) => ((value - centre) * (weights?.[task] ?? 1)) / usual);
  const residuals = clusters ? Float64Array.from(clustersOf(own, clusters), ({ total }) => total) : own;
  const units = residuals.length;
  const squares = sum(residuals.map((r) => r * r));
  if (units < 2 || squares === 0) return { error: 0, skew: 0, kurtosis: 0 };
  return {
    error: Math.sqrt((squares * units) / (units - 1)) / values.length,
    skew: sum(residuals.map((r) => r * r * r)) / (squares * Math.sqrt(squares)),
    kurtosis: sum(residuals.map((r) => r * r * r * r)) / (squares * squares) - 3 / units,
  };
}

/** The mean difference, with an interval whose low end is too high at most 5% of the time at any size or skew. */
export function estimateDifference(differences: Differences, rule: IntervalRule): Difference {
  const sample = unitsOf(differences, differenceRange(rule.settings.range));
  const usual: Difference = differences.weights
    ? { ...boundedMean(sample), method: 'bounded' }
    : usualInterval(differences, rule);
  const { value, method } = usual;
  let { low, high } = guardInterval(usual, sample);
  // The low end is never under the exact one, and with unscored rows it is the exact one: losing rows cannot raise it.
  if (rule.exact || boundedMeanTest(sample, { against: low, exact: true }) < 2 * TAIL) {
    const exact = boundedMean(sample, { exact: true });
    [low, high] = [exact.low, rule.exact ? Math.max(high, exact.high) : high];
  }
  return {
    value,
    low,
    high,
    method,
    guarded: usual.guarded === true || low < usual.low || high > usual.high,
  };
}

/** A percentile bootstrap, or a score interval where that covers badly. */
function usualInterval(differences: Differences, rule: IntervalRule): Difference {
  const { values, passFail, clusters } = differences;
  const { settings, mostResampled, upperTail = TAIL } = rule;
  const value = mean(values);
  const units = clusters ? new Set(clusters).size : values.length;
  const { distinct, commonest } = tally(values);
  const informative = values.length - commonest;
  const byScore = (): Difference => ({ value, ...scoreInterval(values, units, rule), method: 'score' });

  if (informative < FEWEST_INFORMATIVE && (passFail || informative < commonest)) return byScore();
  const { error, skew, kurtosis } = shapeOfMean(differences);
  // Student's limit, to its first correction, with two terms of Hall's (1992) for skew on the side of the long tail.
  const limit = (share: number): number => {
    const z = normalQuantile(share);
    const skewCorrection =
      skew * z > 0 ? (skew * (2 * z * z + 1)) / 6 + (skew * skew * z * (5 * z * z + 3)) / 27 : 0;
    const criticalValue = z + (z * z * z + z) / (4 * (units - 1)) + skewCorrection;
    const width = settings.range.high - settings.range.low;
    return Math.max(-width, Math.min(width, value + criticalValue * error));
  };
  if (error < 1e-13) return byScore();
  if (units > mostResampled && (clusters || distinct > FEW_VALUES)) {
    return { value, low: limit(TAIL), high: limit(1 - upperTail), method: 'normal' };
  }

  const random = seeded(settings.seed);
  const means = clusters
    ? bootstrapClusterMeans(clustersOf(values, clusters), settings.resamples, random).sort()
    : bootstrapMeans(values, settings.resamples, random).sort();
  const [low, high] = [quantileOfSorted(means, TAIL), quantileOfSorted(means, 1 - upperTail)];
  if (Math.abs(skew) <= MOST_SKEW && kurtosis <= MOST_KURTOSIS)
    return { value, low, high, method: 'bootstrap' };
  return {
    value,
    low: Math.min(low, limit(TAIL)),
    high: Math.max(high, limit(1 - upperTail)),
    method: 'widened',
  };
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
