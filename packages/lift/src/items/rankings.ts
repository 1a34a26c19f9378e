import { boundedMeanTest, type BoundedSample, kendallTau, mean, spreadOf, tasksNeeded } from '@floor/stats';
import { meanOfKnown } from '../analysis/samples.js';
import type { ItemsResult, Reranking } from './result.js';

/** A system's score on each task, from 0 to 1, and NaN where it has none. */
export interface Scored {
  name: string;
  scores: Float64Array;
  score: number;
}

const rounded = (score: number): number => Number(score.toFixed(12));
const rankIn = (scores: readonly number[], at: number): number =>
  1 + scores.filter((score) => score > scores[at]!).length;

/** How the ranking moves on some of the tasks, or under other scores. */
export function reranked<System extends Scored>(
  systems: readonly System[],
  isKept: (task: number) => boolean,
  scoresOf = (system: System): Float64Array => system.scores,
): Reranking {
  const scores = systems.map((system) => meanOfKnown(scoresOf(system).filter((_, task) => isKept(task))));
  const ranked = systems.flatMap(({ name, score }, at) =>
    scores[at] === null ? [] : { name, before: rounded(score), after: rounded(scores[at]!) },
  );
  const [before, after] = [ranked.map((each) => each.before), ranked.map((each) => each.after)];
  return {
    tasks: systems[0]!.scores.filter((_, task) => isKept(task)).length,
    scores,
    tau: kendallTau(before, after),
    moves: ranked
      .map(({ name }, at) => ({ name, from: rankIn(before, at), to: rankIn(after, at) }))
      .filter(({ from, to }) => from !== to),
  };
}

/** What the tasks can tell of systems that are given best first. The tests are those of `compareSystems`. */
export function resolution(
  systems: readonly Scored[],
  clusters: readonly unknown[] | undefined,
): Pick<ItemsResult, 'levels' | 'leaders'> {
  const paired = (first: Scored, second: Scored): BoundedSample[] => {
    const isShared = (_: unknown, task: number): boolean =>
      !Number.isNaN(first.scores[task]! + second.scores[task]!);
    const [values, baseline] = [first.scores.filter(isShared), second.scores.filter(isShared)];
    return values.length > 1
      ? [{ values, baseline, clusters: clusters?.filter(isShared), range: { low: 0, high: 1 } }]
      : [];
  };
  const gapIn = ([sample]: BoundedSample[]): number =>
    sample ? mean(sample.values) - mean(sample.baseline!) : 0;
  // The order was chosen by the same scores, so every pair counts as a test.
  const pairs = (systems.length * (systems.length - 1)) / 2;
  const chain = systems.slice(0, 1);
  for (const system of systems.slice(1)) {
    const samples = paired(chain.at(-1)!, system);
    if (gapIn(samples) > 0 && pairs * boundedMeanTest(samples) < 0.05) chain.push(system);
  }
  const [first, second] = systems;
  if (!first || !second) return { levels: chain.length, leaders: null };
  const samples = paired(first, second);
  const gap = rounded(gapIn(samples));
  const needed = gap === 0 ? null : tasksNeeded(spreadOf(samples), Math.abs(gap));
  return { levels: chain.length, leaders: { names: [first.name, second.name], gap, tasksNeeded: needed } };
}
