// Rank intervals from simultaneous paired tests (Holm, 2013; Mogstad, Romano, Shaikh and Wilhelm, 2024): a system's
// rank is below all that are shown to beat it, and above all that it is shown to beat.

import { compareText } from '@floor/core';
import type { Solver } from '@floor/results';
import { boundedMean, boundedMeanTest, type BoundedSample, holm, mean } from '@floor/stats';
import { reverseScore } from '../analysis/direction.js';
import { repeatFigures } from '../analysis/repeats.js';
import { meanOfKnown } from '../analysis/samples.js';
import { type Benchmark, headroom, signOf } from './benchmarks.js';
import { type Fill, gainsIn } from './gains.js';
import type { CompareSettings, LeaderboardEntry } from './result.js';

const ALPHA = 0.05;

/** The leading mean of a system's means in each benchmark; null if one of them is. */
function overall(
  benchmarks: readonly Benchmark[],
  means: readonly (number | null)[],
  settings: CompareSettings,
): number | null {
  if (means.includes(null)) return null;
  return mean(
    benchmarks.map((benchmark, i) => {
      const score = means[i]!;
      if (settings.leads === 'floorAdjusted')
        return (signOf(benchmark) * (score - benchmark.floor!)) / headroom(benchmark);
      return benchmark.lowerIsBetter === settings.lowerIsBetter
        ? score
        : reverseScore(score, benchmark.scale);
    }),
  );
}

/** A figure for some tasks, with each benchmark counting equally. */
function byBenchmark(
  benchmarks: readonly Benchmark[],
  tasks: readonly string[],
  values: Float64Array,
): BoundedSample[] {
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
  benchmarks: readonly Benchmark[],
  systems: readonly { solver: Solver; inDoubt: boolean }[],
  settings: CompareSettings,
): LeaderboardEntry[] {
  const sign = settings.lowerIsBetter && settings.leads === 'macro' ? -1 : 1;
  const samplesOf = (system: number, fill: Fill): BoundedSample[] =>
    benchmarks.flatMap((benchmark) => gainsIn(benchmark, [benchmark.systems[system]!], settings.leads, fill));
  /** How far people's labels move a system's mean. */
  const correction = (system: number, fill: Fill): number => {
    if (!settings.corrected) return 0;
    const samples = samplesOf(system, fill);
    return (
      sign *
      (boundedMean(samples).value -
        boundedMean(samples.map((sample) => ({ ...sample, labels: undefined }))).value)
    );
  };
  const entries = systems.map(({ solver: { name }, inDoubt }, system) => {
    const complete = benchmarks.every((benchmark) => benchmark.systems[system]!.unscored === 0);
    const meanWith = (fill: 'worst' | 'best'): number =>
      overall(
        benchmarks,
        benchmarks.map(({ systems, weights }) => meanOfKnown(systems[system]![fill], weights)),
        settings,
      )! + correction(system, fill);
    const worst = meanWith('worst');
    return {
      name,
      inDoubt,
      system,
      complete,
      worst,
      best: complete ? worst : meanWith('best'),
      beats: [] as string[],
      beatenBy: 0,
    };
  });
  const isAhead = (a: number, b: number): boolean => sign * (a - b) > 1e-11 * Math.max(1, Math.abs(a));
  entries.sort(
    (a, b) =>
      Number(isAhead(b.worst, a.worst)) - Number(isAhead(a.worst, b.worst)) || compareText(a.name, b.name),
  );

  const pairs = entries.flatMap((first, i) => entries.slice(i + 1).map((second) => ({ first, second })));
  const pValues = pairs.map(({ first, second }) => {
    if (first.inDoubt || second.inDoubt || !isAhead(first.worst, second.best)) return 1;
    const gains = benchmarks.flatMap((benchmark) =>
      gainsIn(
        benchmark,
        [benchmark.systems[first.system]!, benchmark.systems[second.system]],
        settings.leads,
        'worst',
      ),
    );
    return boundedMeanTest(gains, { exact: !(first.complete && second.complete) });
  });
  holm(pValues).forEach((p, i) => {
    if (p >= ALPHA) return;
    pairs[i]!.first.beats.push(pairs[i]!.second.name);
    pairs[i]!.second.beatenBy++;
  });

  return entries.map(({ name, system, complete, worst, best, beats, beatenBy }) => {
    const scores = benchmarks.map(({ systems: all, weights }) => meanOfKnown(all[system]!.scores, weights));
    const judged = overall(benchmarks, scores, settings);
    const score = judged === null ? null : judged + correction(system, 'scores');
    const own = score === null ? null : boundedMean(samplesOf(system, 'scores'));
    const ends = own && [own.low, own.high].map((end) => score! + sign * (end - own.value));
    return {
      name,
      score,
      interval: ends && { low: Math.min(...ends), high: Math.max(...ends) },
      beats,
      ...repeatFigures(systems[system]!.solver, (tasks, values) => byBenchmark(benchmarks, tasks, values)),
      scoreBounds: complete ? null : { low: Math.min(worst, best), high: Math.max(worst, best) },
      rank: {
        value: 1 + entries.filter((other) => isAhead(other.worst, worst)).length,
        low: 1 + beatenBy,
        high: entries.length - beats.length,
      },
      scores,
    };
  });
}
