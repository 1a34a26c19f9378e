// Rank intervals from simultaneous paired tests (Holm, 2013; Mogstad, Romano, Shaikh and Wilhelm, 2024): a system's
// rank is below all that are shown to beat it, and above all that it is shown to beat.

import { compareText } from '@floor/core';
import type { Solver } from '@floor/results';
import { boundedMean, boundedMeanTest, type BoundedSample, holm, mean } from '@floor/stats';
import { reverseScore } from '../analysis/direction.js';
import { repeatFigures } from '../analysis/repeats.js';
import { meanOfKnown } from '../analysis/samples.js';
import { type Benchmark, headroom, signOf } from './benchmarks.js';
import { type Fill, gainsIn, gainsOf } from './gains.js';
import type { CompareSettings, LeaderboardEntry } from './result.js';

const ALPHA = 0.05;

/** The leading mean of a system's means in each benchmark; NaN if it has no score in one. */
function overall(benchmarks: Benchmark[], system: number, fill: Fill, settings: CompareSettings): number {
  const scores = benchmarks.map((benchmark) => {
    const score = meanOfKnown(benchmark.systems[system]![fill], benchmark.weights) ?? NaN;
    if (settings.leads === 'floorAdjusted')
      return (signOf(benchmark) * (score - benchmark.floor!)) / headroom(benchmark);
    return benchmark.lowerIsBetter === settings.lowerIsBetter ? score : reverseScore(score, benchmark.scale);
  });
  return mean(scores);
}

/** A figure for some tasks, with each benchmark counting equally. */
function byBenchmark(benchmarks: Benchmark[], tasks: string[], values: Float64Array): BoundedSample[] {
  const byTask = new Map(tasks.map((task, place) => [task, values[place]!]));
  return benchmarks.flatMap((benchmark) => {
    const scores = Float64Array.from(benchmark.tasks, (task) => byTask.get(task) ?? NaN);
    const unscored = scores.filter(Number.isNaN).length;
    const system = { ...benchmark.systems[0]!, labels: undefined, scores, unscored };
    return gainsIn({ ...benchmark, lowerIsBetter: false }, [system], 'macro');
  });
}

/** Ranks the systems. One that is in doubt is not shown to beat, or to be beaten by, any other. */
export function rankSystems(
  benchmarks: Benchmark[],
  systems: readonly { solver: Solver; inDoubt: boolean }[],
  settings: CompareSettings,
): LeaderboardEntry[] {
  const sign = settings.lowerIsBetter && settings.leads === 'macro' ? -1 : 1;
  /** A system's mean, moved as far as people's labels move it. */
  const scoreOf = (system: number, fill: Fill): number => {
    const judged = overall(benchmarks, system, fill, settings);
    if (!settings.corrected || Number.isNaN(judged)) return judged;
    const samples = gainsOf(benchmarks, [system], settings.leads, fill);
    const unlabelled = samples.map((sample) => ({ ...sample, labels: undefined }));
    return judged + sign * (boundedMean(samples).value - boundedMean(unlabelled).value);
  };
  const entries = systems.map(({ solver: { name }, inDoubt }, system) => {
    const complete = benchmarks.every((benchmark) => benchmark.systems[system]!.unscored === 0);
    const worst = scoreOf(system, 'worst');
    const best = complete ? worst : scoreOf(system, 'best');
    return { name, inDoubt, system, complete, worst, best, beats: [] as string[], beatenBy: 0 };
  });
  const isAhead = (a: number, b: number): boolean => sign * (a - b) > 1e-11 * Math.max(1, Math.abs(a));
  entries.sort(
    (a, b) =>
      Number(isAhead(b.worst, a.worst)) - Number(isAhead(a.worst, b.worst)) || compareText(a.name, b.name),
  );

  const pairs = entries.flatMap((first, i) => entries.slice(i + 1).map((second) => ({ first, second })));
  const pValues = pairs.map(({ first, second }) => {
    if (first.inDoubt || second.inDoubt || !isAhead(first.worst, second.best)) return 1;
    const gains = gainsOf(benchmarks, [first.system, second.system], settings.leads, 'worst');
    return boundedMeanTest(gains, { exact: !(first.complete && second.complete) });
  });
  holm(pValues).forEach((p, i) => {
    if (p >= ALPHA) return;
    pairs[i]!.first.beats.push(pairs[i]!.second.name);
    pairs[i]!.second.beatenBy++;
  });

  return entries.map(({ name, system, complete, worst, best, beats, beatenBy }) => {
    const scores = benchmarks.map(({ systems: all, weights }) => meanOfKnown(all[system]!.scores, weights));
    const score = scores.includes(null) ? null : scoreOf(system, 'scores');
    const own = score === null ? null : boundedMean(gainsOf(benchmarks, [system], settings.leads));
    const rank = 1 + entries.filter((other) => isAhead(other.worst, worst)).length;
    const ends = own && [own.low, own.high].map((end) => score! + sign * (end - own.value));
    return {
      name,
      score,
      interval: ends && { low: Math.min(...ends), high: Math.max(...ends) },
      beats,
      ...repeatFigures(systems[system]!.solver, (tasks, values) => byBenchmark(benchmarks, tasks, values)),
      scoreBounds: complete ? null : { low: Math.min(worst, best), high: Math.max(worst, best) },
      rank: { value: rank, low: 1 + beatenBy, high: entries.length - beats.length },
      scores,
    };
  });
}
