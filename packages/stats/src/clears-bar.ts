import type { Interval } from './interval.js';

/** All that bears on a claim that a figure is above a bar. Higher is better. */
export interface Evidence {
  /** From `boundedMean`; null if nothing was scored. */
  interval: Pick<Interval, 'low'> | null;
  /** If anything is unscored or missing, the interval with all of that at its worst. Take it with `exact`. */
  atWorst?: Pick<Interval, 'low'> | null;
  /** Whatever undoes the claim, such as a log that is cut off or differs from its tool's own figure. */
  doubts?: readonly unknown[];
}

/**
 * The one rule for a good verdict: the interval is above the bar, it stays there with everything unscored at its
 * worst, and nothing casts doubt on the record. Too few units fail by the width of their interval. @internal
 */
export function clearsBar({ interval, atWorst, doubts = [] }: Evidence, bar: number): boolean {
  if (interval === null || doubts.length > 0) return false;
  // A limit that equals the bar on paper may be above it in the last bit.
  return Math.min(interval.low, atWorst?.low ?? Infinity) > bar + 1e-12;
}
