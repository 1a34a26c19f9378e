import { compareText } from '@floor/core';
import { boundedMean, boundedMeanTest, type Estimate, holm } from '@floor/stats';
import { meanOfKnown } from '../analysis/samples.js';
import { type Benchmark, signOf } from './benchmarks.js';
import { gainsOf, unitOf } from './gains.js';
import type { BenchmarkComparison, ChangedTask, CompareSettings } from './result.js';

const ALPHA = 0.05;

/** A gain as candidate less baseline, which is its opposite where lower is better. */
export const asDifference = <Gain extends Estimate>(gain: Gain, lowerIsBetter: boolean): Gain =>
  lowerIsBetter ? { ...gain, value: 0 - gain.value, low: 0 - gain.high, high: 0 - gain.low } : gain;

/** A benchmark's row where no two systems are compared in it. */
export const uncompared = ({ name, tasks, floor, scale, lowerIsBetter }: Benchmark): BenchmarkComparison => ({
  name,
  tasks: tasks.length,
  baseline: null,
  candidate: null,
  floor,
  difference: null,
  adjP: null,
  confidence: null,
  shown: null,
  unscored: { baseline: 0, candidate: 0 },
  scale,
  lowerIsBetter,
});

/** Whether a gain in a benchmark's own points is shown to be a loss of more than the margin. */
export const isWorse = (gain: Estimate, benchmark: Benchmark, { margin, leads }: CompareSettings): boolean =>
  gain.high * unitOf(benchmark, leads) < -margin;

/**
 * Each benchmark's paired difference. Its interval has the level at which Holm's procedure tested it, or at which
 * the procedure stopped, so that it leaves out 0 just when the adjusted p is below 5%.
 */
export function compareByBenchmark(
  benchmarks: Benchmark[],
  settings: CompareSettings,
): BenchmarkComparison[] {
  const tested = benchmarks.flatMap((benchmark) => {
    const strata = gainsOf([benchmark], [1, 0], 'macro');
    return strata[0] ? { benchmark, strata, tasks: strata[0].values.length, p: boundedMeanTest(strata) } : [];
  });
  tested.sort((a, b) => a.p - b.p);
  const places = new Map(tested.map(({ benchmark }, place) => [benchmark, place]));
  const adjusted = holm(tested.map(({ p }) => p));
  const rejected = adjusted.filter((p) => p < ALPHA).length;

  return benchmarks.map((benchmark) => {
    const [baseline, candidate] = [benchmark.systems[0]!, benchmark.systems[1]!];
    const unscored = { baseline: baseline.unscored, candidate: candidate.unscored };
    const place = places.get(benchmark);
    if (place === undefined) return { ...uncompared(benchmark), tasks: 0, unscored };
    const confidence = 1 - ALPHA / (tested.length - Math.min(place, rejected));
    const gain = boundedMean(tested[place]!.strata, { confidence });
    const onShared = (own: Float64Array, other: Float64Array): number | null => {
      const shared = own.map((score, task) => (Number.isNaN(other[task]) ? NaN : score));
      return meanOfKnown(shared, benchmark.weights);
    };
    return {
      ...uncompared(benchmark),
      tasks: tested[place]!.tasks,
      baseline: onShared(baseline.scores, candidate.scores),
      candidate: onShared(candidate.scores, baseline.scores),
      difference: asDifference(gain, benchmark.lowerIsBetter),
      adjP: adjusted[place]!,
      confidence,
      shown: gain.low > 0 ? 'better' : isWorse(gain, benchmark, settings) ? 'worse' : null,
      unscored,
    };
  });
}

/** The tasks on which the candidate does better (a `direction` of 1) or worse (−1), the largest change first. */
export function changedTasks(benchmarks: Benchmark[], direction: 1 | -1): ChangedTask[] {
  const changes = benchmarks.flatMap((benchmark) => {
    const { name, tasks, scale, systems } = benchmark;
    return tasks.flatMap((task, place) => {
      const [baseline, candidate] = [systems[0]!.scores[place]!, systems[1]!.scores[place]!];
      const size = (direction * signOf(benchmark) * (candidate - baseline)) / (scale.high - scale.low);
      return size > 1e-12 ? [{ size, changed: { benchmark: name, task, baseline, candidate } }] : [];
    });
  });
  // Shorter ids go first, so that 9 comes before 10.
  const byPlace = (a: ChangedTask, b: ChangedTask): number =>
    compareText(a.benchmark, b.benchmark) || a.task.length - b.task.length;
  return changes
    .sort((a, b) => b.size - a.size || byPlace(a.changed, b.changed))
    .map(({ changed }) => changed);
}
