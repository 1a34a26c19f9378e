import { FaultList, listSome, optionName, quote, toText } from '@floor/core';
import type { Interval } from '@floor/stats';
import { isFloor, type ResultRow } from './row.js';
import { parseTime, rememberLast } from './time.js';

/** One repeat of one task by one solver. */
export interface Attempt {
  readonly score: number | null;
  readonly pick?: string | undefined;
  /** In seconds since 1970; undefined if the row has no time. */
  time: number | undefined;
  pack: string | undefined;
  derived: boolean;
}

export interface Solver {
  name: string;
  tasks: Map<string, Attempt[]>;
  models: Set<string>;
  packs: Set<string>;
  setups: Set<string>;
  /** Whether each of its scores is 0 or 1. */
  passFail: boolean;
  /** What its attempts took, of those that say. */
  costs: number[];
  tokens: number[];
}

/** Results by system and task. It is sparse: a system has only the tasks that it has rows for. */
export interface Matrix {
  floors: Solver[];
  candidates: Solver[];
  /** Each task's benchmark, category and cluster, where it has one. */
  benchmarks: Map<string, string>;
  categories: Map<string, string>;
  clusters: Map<string, string>;
  /** The tasks that rows put in more than one category. The first is kept. */
  recategorised: Set<string>;
  /** Each task's first accepted answer, and the tasks for which rows give different ones. */
  keys: Map<string, string>;
  rekeyed: Set<string>;
  /** Spans every score. */
  seen: Interval;
  zonelessRows: number;
}

// Far larger scores would overflow the sums of their fourth powers.
const LARGEST_SCORE = 1e15;

/** A caller's own rows may say `true` for a pass, and give a time as a `Date` or a number. */
export type GivenRow = Omit<ResultRow, 'task_id' | 'run' | 'score' | 'timestamp'> & {
  task_id: string | number;
  run?: string | number;
  score?: number | boolean | null;
  timestamp?: unknown;
};

/**
 * The task-by-system matrix of some rows. Ids may start again in each benchmark; if any does, every id gets its
 * benchmark in front.
 *
 * @example
 * matrixOf(readLogs(records).rows).candidates.map(({ name, tasks }) => [name, tasks.size]); // [['a', 100], ['b', 98]]
 */
export function matrixOf(rows: readonly (GivenRow | null)[], prefixed = false): Matrix {
  const solvers = new Map<string, Solver>();
  const [benchmarks, restarted] = [new Map<string, string>(), new Set<string>()];
  const [categories, recategorised] = [new Map<string, string>(), new Set<string>()];
  const [clusters, reclustered] = [new Map<string, string>(), new Set<string>()];
  const [keys, rekeyed] = [new Map<string, string>(), new Set<string>()];
  const alone = sharedAttempts();
  const timeOf = rememberLast(parseTime);
  const seen = { low: Infinity, high: -Infinity };
  const faults = new FaultList();
  let zonelessRows = 0;

  rows.forEach((row, position) => {
    const fault = (code: string, message: string): void => faults.add({ code, row: position + 1, message });
    if (typeof row?.solver !== 'string' || !['string', 'number'].includes(typeof row.task_id)) {
      fault('missing_value', 'A row needs a task_id and a solver.');
      return;
    }
    const task =
      prefixed && row.benchmark !== undefined ? `${row.benchmark}/${row.task_id}` : String(row.task_id);
    const score = row.error ? null : typeof row.score === 'boolean' ? Number(row.score) : (row.score ?? null);
    const stamp = row.timestamp ? timeOf(row.timestamp) : undefined;
    if (score !== null && !Number.isFinite(score))
      fault('bad_score', `The score ${quote(score)} is no number.`);
    else if (score !== null && Math.abs(score) > LARGEST_SCORE) {
      const whose = `of ${quote(row.solver)} on task ${quote(task)}`;
      fault('limit_exceeded', `The score ${score} ${whose} is past the limit of ±1e15.`);
    }
    if (row.timestamp && !stamp) fault('bad_timestamp', `${quote(row.timestamp)} is not a date and time.`);
    if (stamp?.zoned === false) zonelessRows++;

    if (row.benchmark !== undefined && keepFirst(benchmarks, task, row.benchmark)) restarted.add(task);
    if (row.category !== undefined && keepFirst(categories, task, row.category)) recategorised.add(task);
    if (row.targets?.length && keepFirst(keys, task, row.targets[0]!)) rekeyed.add(task);
    if (row.cluster !== undefined && keepFirst(clusters, task, row.cluster)) reclustered.add(task);

    let solver = solvers.get(row.solver);
    if (!solver) solvers.set(row.solver, (solver = newSolver(row.solver)));
    const time = stamp && stamp.ms / 1000;
    const attempt = { score, pick: toText(row.pick), time, pack: row.pack, derived: row.derived === true };
    const attempts = solver.tasks.get(task);
    if (attempts && attempts.length > 1) attempts.push(attempt);
    else solver.tasks.set(task, attempts ? [...attempts, attempt] : alone(attempt));
    if (row.pack !== undefined) solver.packs.add(row.pack);
    if (row.cost !== undefined) solver.costs.push(row.cost);
    if (row.tokens !== undefined) solver.tokens.push(row.tokens);
    if (score === null) return;
    if (row.setup !== undefined) solver.setups.add(row.setup);
    if (row.model) solver.models.add(row.model);
    solver.passFail &&= score === 0 || score === 1;
    seen.low = Math.min(seen.low, score);
    seen.high = Math.max(seen.high, score);
  });
  if (restarted.size > 0 && !prefixed) return matrixOf(rows, true);
  if (rows.length === 0) faults.add({ code: 'empty_log', message: 'The log has no rows.' });
  if (reclustered.size > 0) {
    const message = `Some tasks are in two clusters: ${listSome([...reclustered].map(quote))}. If the column holds none, give ${optionName('clusterKey', 'none')}.`;
    faults.add({ code: 'bad_cluster', message });
  }
  faults.throwIfAny();

  const all = [...solvers.values()];
  const floors = all.filter((solver) => isFloor(solver.name));
  const candidates = all.filter((solver) => !isFloor(solver.name));
  const tasks = { benchmarks, categories, clusters, recategorised, keys, rekeyed };
  return { floors, candidates, ...tasks, seen, zonelessRows };
}

function newSolver(name: string): Solver {
  const seen = { models: new Set<string>(), packs: new Set<string>(), setups: new Set<string>() };
  return { name, tasks: new Map(), ...seen, passFail: true, costs: [], tokens: [] };
}

/** Most tasks have one attempt, of a few kinds. Sharing those takes three quarters off the size of a large matrix. */
function sharedAttempts(): (attempt: Attempt) => Attempt[] {
  const byScore = [0, 1].map(() => new Map<string | undefined, Attempt[]>());
  return (attempt) => {
    const { score, pick, time, pack, derived } = attempt;
    const known = byScore[score ?? -1];
    const last = known?.get(pick)?.[0];
    if (!last || last.time !== time || last.pack !== pack || last.derived !== derived)
      known?.set(pick, [attempt]);
    return known?.get(pick) ?? [attempt];
  };
}

/** Records a task's first value, and tells whether this one differs from it. */
export function keepFirst(values: Map<string, string>, task: string, value: string): boolean {
  const first = values.get(task);
  if (first === undefined) values.set(task, value);
  return first !== undefined && first !== value;
}

/**
 * A task's score: the mean of its repeats. Unscored ones count as `fill`, or not at all; NaN if none counts.
 * @internal
 */
export function taskScore(attempts: readonly Attempt[], fill?: number): number {
  let [total, count] = [0, 0];
  for (const attempt of attempts) {
    const score = attempt.score ?? fill;
    if (score === undefined) continue;
    total += score;
    count++;
  }
  return total / count;
}

/** What stands in for a row that should be there and is not. @internal */
export const NOT_RUN: Attempt = { score: null, time: undefined, pack: undefined, derived: false };

/** @internal */
export const isScored = (attempt: Attempt): boolean => attempt.score !== null;

/** Every task that one of these solvers has a row for. @internal */
export function tasksOf(solvers: readonly Solver[]): Set<string> {
  const all = new Set<string>();
  for (const { tasks } of solvers) for (const task of tasks.keys()) all.add(task);
  return all;
}

/**
 * A matrix in full: for each system, its mean score on each task. A task that it did not run, or that has no score, is
 * null and no failure.
 *
 * @example
 * scoresByTask(matrixOf(rows)); // { tasks: ['1', '2'], systems: ['a', 'b'], scores: [[1, 0], [0.5, null]] }
 */
export function scoresByTask({ candidates, floors }: Matrix): {
  tasks: string[];
  systems: string[];
  scores: (number | null)[][];
} {
  const systems = [...candidates, ...floors];
  const tasks = [...tasksOf(systems)];
  const orNull = (score: number): number | null => (Number.isNaN(score) ? null : score);
  return {
    tasks,
    systems: systems.map(({ name }) => name),
    scores: systems.map((system) => tasks.map((task) => orNull(taskScore(system.tasks.get(task) ?? [])))),
  };
}
