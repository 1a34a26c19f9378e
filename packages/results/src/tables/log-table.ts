import {
  type DateOrder,
  dateOrderOf,
  FaultList,
  findColumn,
  InputError,
  isBlank,
  listSome,
  optionName,
  quote,
  readRoles,
  requireColumn,
  type RoleColumns,
  type Row,
  type Table,
  toBoolean,
  toNumber,
  toText,
  toTimestamp,
  valueAt,
} from '@floor/core';
import { type Format, type ImportContext, stemOf, tableIn, toScore } from '../format.js';
import { ImportedLog } from '../imported-log.js';
import { keyOf, pickOf } from '../run-log/answer-key.js';
import { LOG_ROLES, type LogKeys, type ReadLogsOptions } from '../run-log/options.js';
import { parseTime, rememberLast } from '../time.js';
import { isName, separateRestartedIds } from './log-benchmarks.js';
import { hasColumns } from './record.js';

const OWN_COLUMNS = ['model', 'run', 'pack', 'setup', 'derived', 'solver_hash', 'scorer_revision'];
const TIME_FORMS = 'A time must be a date, such as 2026-01-31T09:30:00Z, or an epoch number.';
const NO_VALUE = /^(n\/?a|nan|null|none|#n\/a)$/i;
// A pack's hash may stand for its benchmark.
const benchmarkIn = (text: string | undefined): string | undefined =>
  text?.length === 64 && /^[\da-f]+$/.test(text) ? text.slice(0, 12) : text;
const VERDICTS = new Map([
  ...['pass', 'passed', 'correct'].map((word) => [word, 1] as const),
  ...['fail', 'failed', 'incorrect'].map((word) => [word, 0] as const),
]);

const isMissing = (value: unknown): boolean =>
  isBlank(value) || (typeof value === 'string' && NO_VALUE.test(value.trim()));

/** Null where there is no score, and undefined where the cell is something else. */
const scoreIn = (value: unknown): number | null | undefined =>
  value === '0' || value === '1'
    ? Number(value)
    : isMissing(value)
      ? null
      : (toScore(value) ?? VERDICTS.get(toText(value)?.trim().toLowerCase() ?? ''));

const errorIn = (value: unknown): string | undefined =>
  isMissing(value) || toBoolean(value) === false ? undefined : (toText(value) ?? quote(value));

/** The columns that each hold one solver's scores, if the table has any of those named. */
function solverColumnsOf(table: Table, { options, used }: ImportContext): string[] {
  const names = (options.solverColumns ?? []).flatMap(
    (name) => findColumn(table, name) ?? name.split(',').map((each) => each.trim()),
  );
  if (!names.some((name) => findColumn(table, name))) return [];
  used.add('solverColumns');
  return [...new Set(names.map((name) => requireColumn(table, name, 'solverColumns')))];
}

/** Adds the way out to the fault of a table that has no score column because it has one for each solver. */
function withWideHint(error: unknown, table: Table, { taskKey }: LogKeys): unknown {
  if (!(error instanceof InputError)) return error;
  const task = findColumn(table, ...(taskKey === undefined ? LOG_ROLES.task.names.flat() : [taskKey]));
  const numeric = table.columns.filter(
    (column) =>
      column !== task && table.rows.slice(0, 100).every((row) => scoreIn(row[column]) !== undefined),
  );
  const hint = ` If each of ${listSome(numeric.map(quote))} holds a solver's scores, name them with ${optionName('solverColumns')}.`;
  const isWide = numeric.length > 1 && !findColumn(table, ...LOG_ROLES.solver.names.flat());
  const faults = error.faults.map((fault) =>
    isWide && fault.option === 'scoreKey' && fault.code === 'missing_column'
      ? { ...fault, message: fault.message + hint }
      : fault,
  );
  return new InputError(faults, error.total);
}

/** Several files may be given, so a key that names no column of this one gives way to the usual names. */
function rolesOf(table: Table, context: ImportContext, wide: string[]): RoleColumns<typeof LOG_ROLES> {
  const { options, used } = context;
  const keys: LogKeys = {};
  for (const [name, role] of Object.entries(LOG_ROLES)) {
    const key = `${name}Key` as keyof LogKeys;
    const given = options[key];
    if (given === undefined) continue;
    // A list names the column of each file.
    const asked = [given, ...given.split(',')].find((each) => findColumn(table, each)) ?? given;
    const found = findColumn(table, asked) !== undefined;
    if (found) used.add(key);
    if (found || asked === 'none' || ('need' in role && !findColumn(table, ...role.names.flat())))
      keys[key] = asked;
  }
  if (wide.length > 0) Object.assign(keys, { solverKey: 'none', scoreKey: wide[0] });
  try {
    return readRoles(table, LOG_ROLES, keys);
  } catch (error) {
    throw withWideHint(error, table, keys);
  }
}

/** Reads a cell as a time that `parseTime` takes; undefined if it is none. */
function timeReader(order: DateOrder | undefined): (cell: unknown) => string | undefined {
  return rememberLast((cell) => {
    const text = toText(cell)?.trim();
    if (text !== undefined && order === undefined) return parseTime(text) && text;
    const time = toTimestamp(cell, order);
    return time?.zoned ? time.iso : time?.iso.slice(0, -1);
  });
}

/** Whether a table has a column of tasks and one of scores. */
export function hasTasksAndScores(
  table: Table,
  { taskKey, scoreKey, solverColumns }: ReadLogsOptions,
): boolean {
  const tasks = [taskKey ?? [], ...LOG_ROLES.task.names];
  const scores = [
    scoreKey ?? [],
    (solverColumns ?? []).flatMap((names) => names.split(',')),
    ...LOG_ROLES.score.names,
  ];
  return [tasks, scores].every((names) => findColumn(table, ...names.flat()) !== undefined);
}

/** Reads Floor's own run log, or any table with a row per task and solver, or a column per solver. */
function readLogTable(table: Table, context: ImportContext, isSheet: boolean): ImportedLog {
  const { file } = table;
  const { options, names } = context;
  const wide = solverColumnsOf(table, context);
  const { columns, described } = rolesOf(table, context, wide);
  const { task, solver, score, timestamp: time, category, cluster, target } = columns;
  // Beside a target, an answer is the one that was given.
  const given =
    options.pickKey === 'none' ? undefined : findColumn(table, ...(target ? ['answer'] : []), 'output');
  const pick =
    wide.length > 0
      ? undefined
      : [columns.pick, given].find((column) => column && ![score, target].includes(column));
  const benchmark = [task, solver].includes(columns.benchmark) ? undefined : columns.benchmark;
  const scoreColumns = wide.length > 0 ? wide : [score];
  const [model, run, pack, setup, derived, solverHash, revision] = OWN_COLUMNS.map((name) =>
    findColumn(table, name),
  );
  // A column called `error` or `metric` may hold the score itself.
  const [error, metric] = [
    findColumn(table, 'error'),
    findColumn(table, 'metric', 'metric_name', 'scorer'),
  ].map((column) => ([task, solver, ...scoreColumns].includes(column) ? undefined : column));
  const cost = wide.length > 0 ? undefined : findColumn(table, 'cost', 'cost_usd', 'total_cost');
  const tokens = wide.length > 0 ? undefined : findColumn(table, 'tokens', 'total_tokens');
  const input = findColumn(table, 'input', 'prompt', 'question');

  const log = new ImportedLog(file, 'table');
  log.scoredBy = wide.length > 0 ? wide.join(', ') : score;
  log.columns = described.flatMap(([role, column]) =>
    role === 'score' && wide.length > 0
      ? wide.map((each): [string, string] => ['solver', each])
      : [[role, column]],
  );

  const cell = (row: Row, name: string | undefined): unknown =>
    name === undefined ? undefined : valueAt(row, name);
  const text = (row: Row, name: string | undefined): string | undefined =>
    toText(cell(row, name))?.trim() || undefined;
  const shared = (name: string | undefined): string | undefined =>
    name && (names.get(name) ?? (names.set(name, name), name));
  // A row with no room for what the table lacks is a third of the size.
  const isBare = [time, model, run, pack, setup, benchmark, category, cluster, metric, error, derived].every(
    (name) => name === undefined,
  );
  const timeIn = timeReader(dateOrderOf(table, time, options.dateOrder));
  const faults = new FaultList();

  table.rows.forEach((row, position) => {
    const fault = (code: string, name: string | undefined, message: string): void =>
      faults.add({ code, file, row: position + 1, column: name, message, found: quote(cell(row, name)) });
    const id = shared(text(row, task));
    const name = solver === undefined ? stemOf(file) : text(row, solver);
    const timestamp = isMissing(cell(row, time)) ? undefined : (timeIn(cell(row, time)) ?? '');
    const failure = error && errorIn(cell(row, error));
    if (id === undefined) fault('missing_value', task, 'A row needs a task.');
    if (name === undefined) fault('missing_value', solver, 'A row needs a solver.');
    if (timestamp === '') fault('bad_timestamp', time, TIME_FORMS);

    const hash = text(row, solverHash);
    if (name !== undefined && hash !== undefined) {
      log.solverHashes.set(name, hash);
      // A run scores a log's earlier replies again before it adds any, so the latest revision holds for them all.
      log.scorerRevision = Math.max(log.scorerRevision ?? 1, toNumber(cell(row, revision)) ?? 1);
    }

    for (const column of scoreColumns) {
      const value = scoreIn(cell(row, column));
      if (value === undefined)
        fault('bad_score', column, 'A score must be a number, true or false, or empty.');
      if (id === undefined || name === undefined || value === undefined) continue;
      const system = wide.length > 0 ? column : shared(name)!;
      const picked = shared(pickOf(text(row, pick)));
      log.rows.push(
        isBare
          ? { task_id: id, solver: system, score: value, pick: picked }
          : {
              task_id: id,
              solver: system,
              score: value,
              pick: picked,
              timestamp,
              model: shared(text(row, model)),
              run: shared(text(row, run)),
              pack: shared(text(row, pack)),
              setup: shared(text(row, setup)),
              benchmark: shared(benchmarkIn(text(row, benchmark))),
              category: shared(text(row, category)),
              cluster: text(row, cluster),
              metric: isName(cell(row, metric)) ? shared(text(row, metric)) : undefined,
              error: failure,
              derived: toBoolean(cell(row, derived)),
            },
      );
      const added = log.rows.at(-1)!;
      if (target !== undefined) added.targets = keyOf(cell(row, target));
      if (input !== undefined) added.question = shared(text(row, input));
      if (cost !== undefined) added.cost = toNumber(cell(row, cost));
      if (tokens !== undefined) added.tokens = toNumber(cell(row, tokens));
    }
  });
  faults.throwIfAny();

  const read = [task, solver, benchmark, time, metric, ...scoreColumns];
  const unread = table.columns.filter((column) => !read.includes(column));
  if (options.benchmarkKey !== 'none') separateRestartedIds(log, table, unread, scoreColumns.length);
  const isUnnamed = solver === undefined && wide.length === 0 && options.solverKey !== 'none' && !isSheet;
  const message = `no column names the solver, so it is ${quote(stemOf(file))}. See ${optionName('solverKey')}.`;
  log.warn({ no_solver_column: isUnnamed && message });
  return log;
}

/** The table of `lift` and `compare`. Its rows are many, so it is read at once and not kept. */
export const logTable: Format = {
  detect: (source) => hasColumns(tableIn(source), 'task_id', 'solver'),
  read: (source, context) => readLogTable(tableIn(source), context, source.workbook !== undefined),
};
