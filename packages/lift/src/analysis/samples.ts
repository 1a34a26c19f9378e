import { groupBy } from '@floor/core';
import { type BoundedSample, type Interval, mean, sum } from '@floor/stats';

/** One value for each task, with what is known of the tasks. */
export interface TaskValues {
  values: Float64Array;
  /** How much each task counts; equally unless set. */
  weights?: Float64Array;
  /** Each task's cluster, if clusters are the units. */
  clusters?: readonly string[];
}

/** The range of a difference between two scores. */
export const differenceRange = ({ low, high }: Interval): Interval => ({ low: low - high, high: high - low });

/** Spans them all. */
export const widest = (ranges: readonly Interval[]): Interval =>
  ranges.reduce((a, b) => ({ low: Math.min(a.low, b.low), high: Math.max(a.high, b.high) }));

export const weightedMean = (values: Float64Array, weights: Float64Array | undefined): number =>
  weights ? sum(values.map((value, i) => value * weights[i]!)) / sum(weights) : mean(values);

/** The mean over the tasks that have a value; null if none has. */
export function meanOfKnown(values: Float64Array, weights: Float64Array | undefined): number | null {
  let mean = weightedMean(values, weights);
  if (Number.isNaN(mean)) {
    const isKnown = (_: number, task: number): boolean => !Number.isNaN(values[task]);
    mean = weightedMean(values.filter(isKnown), weights?.filter(isKnown));
  }
  return Number.isNaN(mean) ? null : mean;
}

/** The independent units behind some tasks. A cluster is one unit, with the weight of all its tasks. */
export function unitsOf({ values, weights, clusters }: TaskValues, range: Interval): BoundedSample {
  if (!clusters) return { values, weights, range };
  const weightOf = (task: number): number => weights?.[task] ?? 1;
  const members = [...groupBy(values.keys(), (task) => clusters[task]).values()];
  const sizes = Float64Array.from(members, (tasks) => sum(tasks.map(weightOf)));
  const totals = members.map((tasks) => sum(tasks.map((task) => weightOf(task) * values[task]!)));
  return { values: sizes.map((size, i) => totals[i]! / size), weights: sizes, range };
}

/** Kish's (1965) effective size: as many equal rows would give a mean this precise. */
export const effectiveRows = (weights: Float64Array): number =>
  sum(weights) ** 2 / sum(weights.map((weight) => weight * weight));
