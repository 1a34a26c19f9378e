import { sum } from '../describe.js';
import type { Estimate, Interval } from '../interval.js';
import { refuseNaN } from '../refuse-nan.js';
import { studentCdf } from '../student.js';
import { type BoundedSample, mirrored, type TalliedSample, tallyStrata } from './bounded-sample.js';
import { exponentialSumTail } from './gaffke.js';

/** A mean whose interval leaves out a value exactly when the test of that value rejects it. */
export interface BoundedMean extends Estimate {
  /** The two-sided p-value against `against`. */
  p: number;
  standardError: number;
  /** Whether an end is further out than Student's, because the values are few or skewed. */
  guarded: boolean;
}

/** What a bounded mean is tested against, and how strictly. */
export interface BoundedMeanOptions {
  /** The mean under the null; 0 unless set. */
  against?: number;
  /** 0.95 unless set. */
  confidence?: number;
  /**
   * Uses Gaffke's bound alone, at half of the error rate on each side. It is a little wider, lowering a value never
   * raises an end, and for passes and fails p is the exact binomial or McNemar test's.
   */
  exact?: boolean;
}

type Samples = BoundedSample | readonly BoundedSample[];
/** The one-sided p-value that the mean is above a limit. It rises with the limit. */
type Tail = (limit: number) => number;

// The guard may spend this part of the whole error rate on one side: 4% of 5%. Being looser than Student's 2.5%, it
// leaves ordinary samples with Student's interval, and what it does not spend is room for the approximations.
const GUARD_SHARE = 0.8;

/** The worst case that the sample may have missed is one more unit, of the greatest weight, at the lowest value. */
function gaffkeTail(strata: readonly TalliedSample[]): Tail {
  const tallies = strata.length === 1 ? strata[0]!.tallies : strata.flatMap((stratum) => stratum.tallies);
  const heaviest = strata.map((stratum) =>
    stratum.tallies.reduce((most, { weight }) => Math.max(most, weight), 0),
  );
  const counts = new Float64Array(tallies.length + 1).fill(1);
  tallies.forEach(({ count }, i) => (counts[i] = count));
  const terms = new Float64Array(counts.length);
  return (limit) => {
    for (let i = 0; i < tallies.length; i++) terms[i] = tallies[i]!.weight * (tallies[i]!.value - limit);
    terms[tallies.length] = strata.reduce(
      (worst, { range }, i) => Math.min(worst, heaviest[i]! * (range.low - limit)),
      0,
    );
    return exponentialSumTail(terms, counts);
  };
}

/** The mean, its stratified standard error, and Satterthwaite's degrees of freedom. */
function moments(strata: readonly TalliedSample[]): {
  value: number;
  error: number;
  degreesOfFreedom: number;
} {
  let [value, spread, welchDenominator] = [0, 0, 0];
  for (const { tallies, range } of strata) {
    const share = sum(tallies.map(({ weight, count }) => count * weight));
    const centre = sum(tallies.map(({ value, weight, count }) => count * weight * value)) / share;
    const units = share ** 2 / sum(tallies.map(({ weight, count }) => count * weight * weight));
    // One unit shows no spread, so it is given the most that its range allows.
    const alone = units < 1 + 1e-9;
    const own = alone
      ? ((share * (range.high - range.low)) / 2) ** 2
      : sum(tallies.map((t) => (t.count * (t.weight * (t.value - centre)) ** 2) / (1 - t.weight / share)));
    value += share * centre;
    spread += own;
    welchDenominator += alone ? 0 : (own * own) / (units - 1);
  }
  const degreesOfFreedom =
    welchDenominator > 0 ? Math.min(1e7, Math.max(1, (spread * spread) / welchDenominator)) : 1e7;
  return { value, error: Math.sqrt(spread), degreesOfFreedom };
}

/** The greatest limit, up to `start`, whose tail is at most `level`, by the Illinois form of false position. */
function lowerLimit(tail: Tail, level: number, lowest: number, start: number): number {
  const excess = (limit: number): number => Math.sqrt(Math.sqrt(tail(limit))) - Math.sqrt(Math.sqrt(level));
  let [low, high, atHigh] = [lowest, start, excess(start)];
  if (atHigh <= 0) return start;
  let atLow = excess(low);
  if (atLow > 0) return lowest;
  for (let step = 0, side = 0; step < 200 && atLow < 0 && high - low > 1e-12 * (start - lowest); step++) {
    const middle = low - (atLow * (high - low)) / (atHigh - atLow);
    const at = excess(middle);
    if (Math.abs(at) < 1e-11) return middle;
    if (at > 0) [high, atHigh, atLow] = [middle, at, side > 0 ? atLow / 2 : atLow];
    else [low, atLow, atHigh] = [middle, at, side < 0 ? atHigh / 2 : atHigh];
    side = Math.sign(at);
  }
  return low;
}

/** Student's quantile for an upper tail. */
function studentCriticalValue(tail: number, degreesOfFreedom: number): number {
  const cdf = (t: number): number => studentCdf(t, degreesOfFreedom);
  let far = -2;
  while (cdf(far) > tail) far *= 2;
  return -lowerLimit(cdf, tail, far, far === -2 ? 0 : far / 2);
}

const lowestMean = (strata: readonly TalliedSample[]): number =>
  sum(
    strata.map(({ tallies, range }) => range.low * sum(tallies.map(({ weight, count }) => weight * count))),
  );

/** Moves a low end to where Gaffke's one-sided p-value lies within `levels`. It stays where it is if it already does. */
function guardedEnd(strata: readonly TalliedSample[], end: number, levels: Interval, value: number): number {
  const lowest = Math.round(lowestMean(strata) * 1e12) / 1e12;
  const tail = gaffkeTail(strata);
  const start = Math.max(lowest, end);
  const here = tail(start);
  if (here > levels.high) return lowerLimit(tail, levels.high, lowest, start);
  return here < levels.low ? lowerLimit(tail, levels.low, start, value) : start;
}

const guard = (
  strata: readonly TalliedSample[],
  { value, low, high }: Estimate,
  levels: Interval,
): Interval => ({
  low: guardedEnd(strata, low, levels, value) + 0,
  high: 0 - guardedEnd(mirrored(strata), -high, levels, -value),
});

function pValueOf(
  strata: readonly TalliedSample[],
  { against = 0, exact = false }: BoundedMeanOptions,
): number {
  refuseNaN('A bounded mean', [against]);
  const { value, error, degreesOfFreedom } = moments(strata);
  const distance = Math.abs(value - against);
  if (distance < 1e-13) return 1;
  const tail = value > against ? gaffkeTail(strata)(against) : gaffkeTail(mirrored(strata))(-against);
  const student = exact ? 1 : 2 * studentCdf(-distance / error, degreesOfFreedom);
  const p = Math.min(2 * tail, Math.max(tail / GUARD_SHARE, student));
  return Math.max(Number.MIN_VALUE, Math.min(1, p));
}

/**
 * The mean of bounded values, or of several strata, with an interval and a p-value from one test: Student's, guarded
 * by Gaffke's (2005) bound. Ordinary samples get Student's figures. Where a rare bad value could have been missed
 * the bound takes over, so the low end is above the true mean at most 5% of the time, at any size and any skew.
 * It is never wider than the `exact` interval. It draws nothing, and does not depend on the order of the values.
 * @example
 * boundedMean({ values: [0.5, 0.51], range: { low: -1, high: 1 } }) // 0.505, from −0.70 to 0.90
 */
export function boundedMean(samples: Samples, options: BoundedMeanOptions = {}): BoundedMean {
  const { confidence = 0.95, exact = false } = options;
  const strata = tallyStrata(samples);
  const { value, error, degreesOfFreedom } = moments(strata);
  const alpha = 1 - confidence;
  if (!(alpha > 0 && alpha < 0.5)) throw new RangeError('A confidence must lie between 0.5 and 1.');
  const halfWidth = exact ? 0 : error * studentCriticalValue(alpha / 2, degreesOfFreedom);
  const levels = { low: alpha / 2, high: alpha * (exact ? 0.5 : GUARD_SHARE) };
  const { low, high } = guard(strata, { value, low: value - halfWidth, high: value + halfWidth }, levels);
  const guarded = low < value - halfWidth || high > value + halfWidth;
  return { value, low, high, p: pValueOf(strata, options), standardError: error, guarded };
}

/** The p-value of `boundedMean` alone, which costs far less than its interval. @internal */
export function boundedMeanTest(samples: Samples, options: BoundedMeanOptions = {}): number {
  return pValueOf(tallyStrata(samples), options);
}

/**
 * Widens another 95% interval for the same mean, such as a bootstrap's, to hold Gaffke's one-sided 95% bounds.
 * Its low end is then above the true mean at most 5% of the time, whatever the other method does. @internal
 */
export function guardInterval(interval: Interval, samples: Samples): Interval {
  return guard(tallyStrata(samples), { ...interval, value: NaN }, { low: 0, high: 0.05 });
}
