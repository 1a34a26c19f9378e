import { type Solver, taskScore, tasksOf } from '@floor/results';
import { boundedMean, holm } from '@floor/stats';
import { type Analysis, samplesOf, weightsOf } from './analysis.js';
import type { Comparison } from './result.js';

const MOST_FULLY_COMPARED = 12;

/** Paired differences between candidates, which are given best first. */
export function compareCandidates(candidates: readonly Solver[], analysis: Analysis): Comparison[] {
  const tooMany = candidates.length > MOST_FULLY_COMPARED;
  const message = `With more than ${MOST_FULLY_COMPARED} candidates, each is compared with the best one only.`;
  if (tooMany) analysis.warnings.push({ code: 'many_candidates', message });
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

function compare(one: Column, other: Column, all: readonly string[], analysis: Analysis) {
  const [{ solver: first, scores: ours }, { solver: second, scores: theirs }] = [one, other];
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
  const [values, baseline] = [ours.filter(isShared), theirs.filter(isShared)];
  const scores = { values, baseline, weights: weightsOf(tasks, analysis), of: [first.name, second.name] };
  const { value, low, high, p, method, guarded } = boundedMean(samplesOf(tasks, scores, analysis));
  const difference = { value, low, high, method, guarded };
  return { first: first.name, second: second.name, tasks: tasks.length, difference, p };
}
