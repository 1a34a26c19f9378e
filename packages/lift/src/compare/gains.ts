import type { BoundedSample } from '@floor/stats';
import { type Benchmark, headroom, signOf } from './benchmarks.js';

/** The ways to average benchmarks. */
export type Average = 'macro' | 'pooled' | 'floorAdjusted';

/** What one point of a benchmark's score counts for in an average. */
export const unitOf = (benchmark: Benchmark, average: Average): number =>
  average === 'floorAdjusted' ? 1 / headroom(benchmark) : 1;

/** The scores of `first` against those of `second`, or alone, on the tasks that have them. Higher is always better. */
export function gainsIn(
  benchmark: Benchmark,
  first: Float64Array,
  second: Float64Array | undefined,
  average: Average,
): BoundedSample[] {
  const { weights, clusters, scale } = benchmark;
  const unit = unitOf(benchmark, average) * signOf(benchmark);
  const isKnown = (_: unknown, task: number): boolean => !Number.isNaN(first[task]! + (second?.[task] ?? 0));
  const isWhole = benchmark.systems.every(
    ({ scores, unscored }) => unscored === 0 || (scores !== first && scores !== second),
  );
  const known = (all: Float64Array): Float64Array => (isWhole ? all : all.filter(isKnown));
  const scaled = (all: Float64Array): Float64Array =>
    unit === 1 ? known(all) : known(all).map((score) => score * unit);
  const values = scaled(first);
  if (values.length === 0) return [];
  const ends = [scale.low * unit, scale.high * unit];
  return [
    {
      values,
      baseline: second && scaled(second),
      weights: weights && known(weights),
      clusters: isWhole ? clusters : clusters?.filter(isKnown),
      range: { low: Math.min(...ends), high: Math.max(...ends) },
      share: average === 'pooled' ? values.length : 1,
    },
  ];
}
