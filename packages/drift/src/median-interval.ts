import { type Interval, percentileInterval, type Random } from '@floor/stats';
import { RESAMPLES } from './settings.js';

// The whole range of five values holds their population's median less than 95% of the time.
const FEWEST_VALUES = 6;

/** A 95% percentile bootstrap interval for a median. Counting picks of sorted values spares a sort per resample. */
export function medianInterval(values: readonly number[], random: Random): Interval | null {
  const n = values.length;
  if (n < FEWEST_VALUES) return null;
  const sorted = Float64Array.from(values).sort();
  const picks = new Uint32Array(n);
  const valueAtRank = (rank: number): number => {
    let index = 0;
    for (let seen = picks[0]!; seen <= rank; seen += picks[index]!) index++;
    return sorted[index]!;
  };
  const medians = Array.from({ length: RESAMPLES }, () => {
    picks.fill(0);
    for (let pick = 0; pick < n; pick++) picks[random.below(n)]!++;
    return (valueAtRank((n - 1) >> 1) + valueAtRank(n >> 1)) / 2;
  });
  return percentileInterval(medians);
}
