import { mean, sum } from '@floor/stats';

export const weightedMean = (values: Float64Array, weights: Float64Array | undefined): number =>
  weights ? sum(values.map((value, i) => value * weights[i]!)) / sum(weights) : mean(values);

/** The mean over the tasks that have a value; null if none has. */
export function meanOfKnown(values: Float64Array, weights?: Float64Array): number | null {
  let mean = weightedMean(values, weights);
  if (Number.isNaN(mean)) {
    const isKnown = (_: number, task: number): boolean => !Number.isNaN(values[task]);
    mean = weightedMean(values.filter(isKnown), weights?.filter(isKnown));
  }
  return Number.isNaN(mean) ? null : mean;
}

/** Kish's (1965) effective size: as many equal rows would give a mean this precise. */
export const effectiveRows = (weights: Float64Array): number =>
  sum(weights) ** 2 / sum(weights.map((weight) => weight * weight));
