import { sum } from '../describe.js';
import type { Estimate, Interval } from '../interval.js';
import { refuseNaN } from '../refuse-nan.js';
import { solveChance } from '../root.js';
import { studentCdf, studentCriticalValue } from '../student.js';
import { allowanceFor, chanceOfSoFew, rareEvents } from './allowance.js';
import { type Samples, strataOf, type Units } from './bounded-sample.js';
import { gaffkeTail } from './gaffke.js';

/** A mean whose interval leaves out a value exactly when the test of that value rejects it. */
export interface BoundedMean extends Estimate {
  /** The two-sided p-value against `against`. */
  p: number;
  standardError: number;
  method: 'exact' | 'student' | 'corrected';
  /** Whether an end is further out than Student's, to allow for rare failures or triumphs that were not seen. */
  guarded: boolean;
}

/** What a bounded mean is tested against, and how strictly. */
export interface BoundedMeanOptions {
  /** The mean under the null; 0 unless set. */
  against?: number;
  /** 0.95 unless set. */
  confidence?: number;
  /** Takes the exact test for graded scores too. It is much wider on few tasks, but lowering a score never raises an end. */
  exact?: boolean;
}

const averaged = (strata: readonly Units[], of: (units: Units) => number): number =>
  sum(strata.map((units) => units.share * of(units)));

/** The stratified standard error, and Satterthwaite's degrees of freedom. */
export function errorOf(strata: readonly Units[]): { error: number; degreesOfFreedom: number } {
  let [variance, welchDenominator] = [0, 0];
  for (const { gains, weights, mean, share, size, range } of strata) {
    // One unit shows no spread, so it is given the most that its range allows.
    const isAlone = size < 1 + 1e-9;
    let squares = isAlone ? ((range.high - range.low) / 2) ** 2 : 0;
    for (let i = 0, equal = 1 / gains.length; !isAlone && i < gains.length; i++) {
      const weight = weights ? weights[i]! : equal;
      squares += (weight * (gains[i]! - mean)) ** 2 / (1 - weight);
    }
    const own = squares < 1e-24 ? 0 : share * share * squares;
    variance += own;
    welchDenominator += isAlone ? 0 : (own * own) / (size - 1);
  }
  const degreesOfFreedom = welchDenominator > 0 ? (variance * variance) / welchDenominator : Infinity;
  return { error: Math.sqrt(variance), degreesOfFreedom: Math.min(1e7, Math.max(1, degreesOfFreedom)) };
}

const takesExact = (strata: readonly Units[], { exact = false }: BoundedMeanOptions): boolean =>
  exact || strata.every(({ isPassFail }) => isPassFail);

export function pValueOf(strata: readonly Units[], options: BoundedMeanOptions): number {
  const { against = 0 } = options;
  refuseNaN('A bounded mean', [against]);
  const lead = averaged(strata, ({ mean }) => mean) - against;
  if (Math.abs(lead) < 1e-13) return 1;
  const sign = lead > 0 ? 1 : -1;
  const chances = (): number[] => {
    if (takesExact(strata, options)) return [2 * gaffkeTail(strata, sign)(sign * against)];
    const { error, degreesOfFreedom } = errorOf(strata);
    const events = rareEvents(strata, lead > 0 ? 'low' : 'high');
    return [
      2 * studentCdf((-sign * lead) / error, degreesOfFreedom),
      ...events.map((event) => chanceOfSoFew(event, sign * lead)),
    ];
  };
  return Math.min(1, Math.max(Number.MIN_VALUE, ...chances()));
}

/** An interval that reaches as far as the allowance at each end, within what is possible. */
function withAllowance(strata: readonly Units[], { low, high }: Interval, level: number): Interval {
  const value = averaged(strata, ({ mean }) => mean);
  const [least, most] = (['low', 'high'] as const).map((end) =>
    Number(averaged(strata, ({ range }) => range[end]).toFixed(12)),
  );
  return {
    low: Math.max(least!, Math.min(low, value - allowanceFor(rareEvents(strata, 'low'), level))),
    high: Math.min(most!, Math.max(high, value + allowanceFor(rareEvents(strata, 'high'), level))),
  };
}

/** `boundedMean` of scores that need no correction. */
export function sampleMean(samples: Samples, options: BoundedMeanOptions = {}): BoundedMean {
  const alpha = 1 - (options.confidence ?? 0.95);
  if (!(alpha > 0 && alpha < 0.5)) throw new RangeError('A confidence must lie between 0.5 and 1.');
  const strata = strataOf(samples);
  const value = averaged(strata, ({ mean }) => mean);
  const { error, degreesOfFreedom } = errorOf(strata);
  const figures = { value, p: pValueOf(strata, options), standardError: error };

  if (takesExact(strata, options)) {
    const endOf = (sign: 1 | -1): number => {
      const least = Number(averaged(strata, ({ range }) => (sign > 0 ? range.low : -range.high)).toFixed(12));
      return sign * solveChance(gaffkeTail(strata, sign), alpha / 2, least, sign * value) + 0;
    };
    return { ...figures, low: endOf(1), high: endOf(-1), method: 'exact', guarded: false };
  }
  const halfWidth = error * studentCriticalValue(alpha / 2, degreesOfFreedom);
  const { low, high } = withAllowance(strata, { low: value - halfWidth, high: value + halfWidth }, alpha);
  const guarded = low < value - halfWidth || high > value + halfWidth;
  return { ...figures, low, high, method: 'student', guarded };
}

/** Widens another 95% interval for the same mean, such as a bootstrap's, to the allowance of `boundedMean`. @internal */
export function guardInterval(interval: Interval, samples: Samples): Interval {
  return withAllowance(strataOf(samples), interval, 0.05);
}
