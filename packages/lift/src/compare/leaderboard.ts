// Rank intervals from simultaneous paired tests (Holm, 2013; Mogstad, Romano, Shaikh and Wilhelm, 2024): a system's
// rank is below all that are shown to beat it, and above all that it is shown to beat.

import { compareText } from '@floor/core';
import { boundedMeanTest, exp, holm, mean, sum } from '@floor/stats';
import { reverseScore } from '../analysis/direction.js';
import { meanOfKnown } from '../analysis/samples.js';
import { type Benchmark, headroom, signOf } from './benchmarks.js';
import { gainsIn, strataOf } from './gains.js';
import type { CompareSettings, LeaderboardEntry } from './result.js';

const ALPHA = 0.05;
// With more pairs than this, which is 32 systems, a bound on each p-value stands in for the test itself.
const MOST_PAIRS_TESTED = 500;

/** A system's mean, as a sum of one term for each independent unit. */
interface Terms {
  terms: Float64Array;
  total: number;
  /** The most that one more unit could take from a difference. */
  worstLoss: number;
}

function termsOf(
  benchmarks: readonly Benchmark[],
  system: number,
  fill: 'worst' | 'best',
  { leads }: CompareSettings,
): Terms {
  const strata = strataOf(
    benchmarks.map((benchmark) => {
      const scores = benchmark.systems[system]![fill];
      return gainsIn(benchmark, scores, new Float64Array(scores.length), leads);
    }),
  );
  const terms = new Float64Array(sum(strata.map(({ values }) => values.length)));
  let [unit, worstLoss] = [0, 0];
  for (const { values, weights, range } of strata) {
    const whole = strata.length * (weights ? sum(weights) : values.length);
    for (let i = 0; i < values.length; i++) {
      const part = (weights?.[i] ?? 1) / whole;
      terms[unit++] = part * values[i]!;
      worstLoss = Math.max(worstLoss, part * range.high);
    }
  }
  return { terms, total: sum(terms), worstLoss };
}

/** Bernstein's bound on the exact test's two-sided p-value. It needs one pass over the tasks, and no sort. */
function pAtMost(first: Terms, second: Terms): number {
  const { terms, worstLoss } = first;
  const others = second.terms;
  const lead = first.total - second.total - worstLoss;
  if (lead <= 0) return 1;
  let squares = worstLoss * worstLoss;
  for (let i = 0; i < terms.length; i++) {
    const difference = terms[i]! - others[i]!;
    squares += difference * difference;
  }
  return Math.min(1, 2 * exp((-lead * lead) / (2 * (squares + worstLoss * lead))));
}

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
    const worst = termsOf(benchmarks, system, 'worst', settings);
    const best = complete ? worst : termsOf(benchmarks, system, 'best', settings);
    return { name, inDoubt, system, complete, worst, best, beats: 0, beatenBy: 0 };
  });
  const isAhead = (a: Terms, b: Terms): boolean => a.total - b.total > 1e-11 * Math.max(1, Math.abs(a.total));
  entries.sort(
    (a, b) =>
      Number(isAhead(b.worst, a.worst)) - Number(isAhead(a.worst, b.worst)) || compareText(a.name, b.name),
  );

  const pairs = entries.flatMap((first, i) => entries.slice(i + 1).map((second) => ({ first, second })));
  const pValues = pairs.map(({ first, second }) => {
    if (first.inDoubt || second.inDoubt || !isAhead(first.worst, second.best)) return 1;
    const bound = pAtMost(first.worst, second.best);
    if (pairs.length > MOST_PAIRS_TESTED || bound * pairs.length < ALPHA) return bound;
    const gains = benchmarks.map((benchmark) =>
      gainsIn(
        benchmark,
        benchmark.systems[first.system]!.worst,
        benchmark.systems[second.system]!.best,
        settings.leads,
      ),
    );
    return boundedMeanTest(strataOf(gains), { exact: true });
  });
  holm(pValues).forEach((p, i) => {
    if (p >= ALPHA) return;
    pairs[i]!.first.beats++;
    pairs[i]!.second.beatenBy++;
  });

  return entries.map(({ name, system, complete, worst, beats, beatenBy }) => {
    const meansWith = (fill: 'scores' | 'worst' | 'best'): (number | null)[] =>
      benchmarks.map((benchmark) => meanOfKnown(benchmark.systems[system]![fill], benchmark.weights));
    const scores = meansWith('scores');
    const ends = complete
      ? []
      : (['worst', 'best'] as const).map((fill) => overall(benchmarks, meansWith(fill), settings)!);
    return {
      name,
      score: overall(benchmarks, scores, settings),
      scoreBounds: complete ? null : { low: Math.min(...ends), high: Math.max(...ends) },
      rank: {
        value: 1 + entries.filter((other) => isAhead(other.worst, worst)).length,
        low: 1 + beatenBy,
        high: entries.length - beats,
      },
      scores,
    };
  });
}
