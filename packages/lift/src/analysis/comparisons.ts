import { type Solver, taskScore, tasksOf } from '@floor/results';
import { boundedMean, holm } from '@floor/stats';
import { type Analysis, samplesOf, weightsOf } from './analysis.js';
import type { Comparison } from './result.js';

const MOST_FULLY_COMPARED = 12;

/** Paired differences between candidates, which are given best first. */
export function compareCandidates(candidates: readonly Solver[], analysis: Analysis): Comparison[] {
  const tooMany = candidates.length > MOST_FULLY_COMPARED;
  if (tooMany) {
    analysis.warnings.push({
      code: 'many_candidates',
      message: `With more than ${MOST_FULLY_COMPARED} candidates, each is compared with the best one only.`,
    });
  }
  const firsts = tooMany ? candidates.slice(0, 1) : candidates;
  const tasks = [...tasksOf(firsts)];
  const columns = candidates.map((solver) => ({
    solver,
    scores: new Float64Array(tasks.map((task) => taskScore(solver.tasks.get(task) ?? []))),
  }));
  const made = firsts.flatMap((_, i) =>
    columns.slice(i + 1).flatMap((second) => compare(columns[i]!, second, tasks, analysis) ?? []),
  );
  // Picking the best one looked at every pair, so every pair counts towards the correction.
  const unmade = tooMany ? (candidates.length * (candidates.length - 1)) / 2 - made.length : 0;
  const adjusted = holm(made.map(({ p }) => p).concat(Array<number>(unmade).fill(1)));
  return made.map((comparison, i) => ({ ...comparison, adjP: adjusted[i]! }));
}

type Column = { solver: Solver; scores: Float64Array };

const packOf = ({ tasks }: Solver, task: string): string | undefined =>
  tasks.get(task)?.find(({ pack }) => pack)?.pack;

function compare(
  { solver: first, scores: ours }: Column,
  { solver: second, scores: theirs }: Column,
  all: readonly string[],
  analysis: Analysis,
): Omit<Comparison, 'adjP'> | undefined {
  const isApart = (task: string): boolean =>
    new Set([undefined, packOf(first, task), packOf(second, task)]).size > 2;
  if (new Set([...first.packs, ...second.packs]).size > 1 && all.some(isApart)) {
    const message = `${first.name} and ${second.name} ran on different packs, and are not compared.`;
    analysis.warnings.push({ code: 'packs_differ', message });
    return undefined;
  }
  const isShared = (_: unknown, place: number): boolean => !Number.isNaN(ours[place]! + theirs[place]!);
  const tasks = all.every(isShared) ? all : all.filter(isShared);
  if (tasks.length === 0) return undefined;
  const scores = {
    values: ours.filter(isShared),
    baseline: theirs.filter(isShared),
    weights: weightsOf(tasks, analysis),
    of: [first.name, second.name],
  };
  const { value, low, high, p, method, guarded } = boundedMean(samplesOf(tasks, scores, analysis));
  const difference = { value, low, high, method, guarded };
  return { first: first.name, second: second.name, tasks: tasks.length, difference, p };
}
