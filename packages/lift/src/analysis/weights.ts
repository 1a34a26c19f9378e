import {
  countOf,
  FaultList,
  groupBy,
  listSome,
  optionName,
  quote,
  readRoles,
  type Records,
  refuse,
  tablesOf,
  toNumber,
  toText,
  unguardCell,
  valueAt,
  type Warning,
  warningsFrom,
} from '@floor/core';
import type { Matrix } from '@floor/results';
import { sum } from '@floor/stats';

const ROLES = {
  task: { help: 'the task', names: ['task_id', 'id'] },
  weight: { help: 'its weight', names: ['weight'] },
  benchmark: { help: 'its benchmark', names: ['benchmark'] },
} as const;
const LEVELS = ['lexical', 'embeddings', 'custom'] as const;

/** The strongest readers whose cues some weights take out. */
export type WeightLevel = (typeof LEVELS)[number];

/** The weakest level that the records name. */
function levelOf(records: Records): WeightLevel | null {
  const named = new Set(tablesOf(records).flatMap(({ rows }) => rows.map(({ level }) => level)));
  return LEVELS.find((level) => named.has(level)) ?? null;
}

const LIMITS = { least: 1e-12, most: 1e12 };

const ABOUT = { option: 'weights' };

/** Each weight by its id, with the benchmark in front if the records name one. */
function readWeights(records: Records, withBenchmark: boolean): Map<string, number> {
  const weights = new Map<string, number>();
  const faults = new FaultList();
  for (const table of tablesOf(records)) {
    const { file } = table;
    const { task, weight, benchmark } = readRoles(table, ROLES, {}).columns;
    if (task === undefined || weight === undefined) {
      const message = 'Weights need the columns task_id and weight.';
      refuse('missing_column', message, { file, found: listSome(table.columns.map(quote)) });
    }
    table.rows.forEach((record, position) => {
      const text = (column: string): string => unguardCell(toText(valueAt(record, column))?.trim() ?? '');
      const fault = (code: string, column: string, message: string): void =>
        faults.add({ code, file, row: position + 1, column, message, found: quote(text(column)) });
      const id = withBenchmark && benchmark !== undefined ? `${text(benchmark)}/${text(task)}` : text(task);
      const value = toNumber(valueAt(record, weight)) ?? NaN;
      if (text(task) === '') fault('missing_value', task, 'A weight needs a task.');
      else if (weights.has(id)) fault('duplicate_id', task, 'This task already has a weight.');
      if (!(value === 0 || (value >= LIMITS.least && value <= LIMITS.most)))
        fault('bad_weight', weight, 'A weight must be 0, or a number from 1e-12 to 1e12.');
      weights.set(id, value);
    });
  }
  faults.throwIfAny();
  return weights;
}

/**
 * A weight for each of these tasks, with a mean of 1 in each benchmark. A benchmark has weights for all of its
 * tasks or for none: a guess at a missing one would decide the figure.
 */
export function weighTasks(
  records: Records,
  tasks: Iterable<string>,
  { benchmarks }: Matrix,
  isSubset = false,
): { weights: Map<string, number>; level: WeightLevel | null; warnings: Warning[]; doubts: Warning[] } {
  const given = readWeights(records, benchmarks.size > 0);
  const usedBy = new Map<string, string>();
  const find = (task: string, benchmark: string): number | undefined => {
    const own = task.startsWith(`${benchmark}/`) ? task.slice(benchmark.length + 1) : task;
    const id = [`${benchmark}/${own}`, task, own].find((each) => given.has(each));
    if (id === undefined) return undefined;
    if (usedBy.has(id)) {
      const message = `The weight of ${quote(id)} fits both ${quote(usedBy.get(id))} and ${quote(task)}. Add a benchmark column to the weights.`;
      refuse('ambiguous_weight', message, ABOUT);
    }
    usedBy.set(id, task);
    return given.get(id);
  };

  const weights = new Map<string, number>();
  const unweighted: string[] = [];
  for (const [benchmark, members] of groupBy(tasks, (task) => benchmarks.get(task) ?? '')) {
    const found = members.map((task) => find(task, benchmark));
    const lacking = members.filter((_, i) => found[i] === undefined);
    const gap = `There is no weight for ${countOf(lacking.length, 'task')} (${listSome(lacking.map(quote), 3)}).`;
    if (lacking.length === members.length) unweighted.push(benchmark);
    else if (lacking.length > 0) refuse('missing_weight', gap, ABOUT);
    const total = sum(Float64Array.from(found, (weight) => weight ?? 1).sort());
    if (total === 0)
      refuse('bad_weight', `Every weight is 0${benchmark && ` in ${quote(benchmark)}`}.`, ABOUT);
    members.forEach((task, i) => weights.set(task, ((found[i] ?? 1) * members.length) / total));
  }
  if (usedBy.size === 0) {
    const [theirs, ours] = [given, weights].map((map) => listSome([...map.keys()].map(quote), 3));
    const message = `No weight fits a task. The weights are for ${theirs || 'no task'}, and the log has ${ours}.`;
    refuse('missing_weight', message, ABOUT);
  }

  const equal = `There are no weights for ${listSome(unweighted.map(quote))}, where tasks count equally.`;
  const warnings = warningsFrom({ unweighted_benchmark: unweighted.length && equal });
  // Weights balance a cue over the whole set. On the part where the cue is right, following it still scores 1.
  const doubts: Warning[] = [];
  const unused = [...given].filter(([id, weight]) => weight > 0 && !usedBy.has(id)).length;
  if (unused > 0) {
    const remedy = isSubset ? '' : ` If those were drawn at random, give ${optionName('subset')}.`;
    const message = `The log has no task for ${countOf(unused, 'weight')}, so the cue may not be balanced on the tasks that it has.${remedy}`;
    (isSubset ? warnings : doubts).push({ code: 'unused_weights', message });
  }
  return { weights, level: levelOf(records), warnings, doubts };
}
