// Rank intervals from simultaneous paired tests (Holm, 2013; Mogstad, Romano, Shaikh and Wilhelm, 2024): a system's
// rank is below all that are shown to beat it, and above all that it is shown to beat.

import { compareText } from '@floor/core';
import { boundedMeanTest, holm, mean } from '@floor/stats';
import { reverseScore } from '../analysis/direction.js';
import { meanOfKnown } from '../analysis/samples.js';
import { type Benchmark, headroom, signOf } from './benchmarks.js';
import { gainsIn } from './gains.js';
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

/** Ranks the systems. One that is in doubt is not shown to beat, or to be beaten by, any other. */
export function rankSystems(
  benchmarks: readonly Benchmark[],
  systems: readonly { name: string; inDoubt: boolean }[],
  settings: CompareSettings,
): LeaderboardEntry[] {
  const entries = systems.map(({ name, inDoubt }, system) => {
    const complete = benchmarks.every((benchmark) => benchmark.systems[system]!.unscored === 0);
    const meanWith = (fill: 'worst' | 'best'): number =>
      overall(
        benchmarks,
        benchmarks.map(({ systems, weights }) => meanOfKnown(systems[system]![fill], weights)),
        settings,
      )!;
    const worst = meanWith('worst');
    return {
      name,
      inDoubt,
      system,
      complete,
      worst,
      best: complete ? worst : meanWith('best'),
      beats: 0,
      beatenBy: 0,
    };
  });
  const sign = settings.lowerIsBetter && settings.leads === 'macro' ? -1 : 1;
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
        benchmark.systems[first.system]!.worst,
        benchmark.systems[second.system]!.best,
        settings.leads,
      ),
    );
    return boundedMeanTest(gains, { exact: !(first.complete && second.complete) });
  });
  holm(pValues).forEach((p, i) => {
    if (p >= ALPHA) return;
    pairs[i]!.first.beats++;
    pairs[i]!.second.beatenBy++;
  });

  return entries.map(({ name, system, complete, worst, best, beats, beatenBy }) => {
    const scores = benchmarks.map(({ systems: all, weights }) => meanOfKnown(all[system]!.scores, weights));
    return {
      name,
      score: overall(benchmarks, scores, settings),
      scoreBounds: complete ? null : { low: Math.min(worst, best), high: Math.max(worst, best) },
      rank: {
        value: 1 + entries.filter((other) => isAhead(other.worst, worst)).length,
        low: 1 + beatenBy,
        high: entries.length - beats,
      },
      scores,
    };
  });
}
