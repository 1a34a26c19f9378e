import {
  checkOptions,
  findColumn,
  InputError,
  type OptionShape,
  readRoles,
  type Table,
  toText,
} from '@floor/core';
import { readTable } from '@floor/io';
import type { Environment } from '@floor/pipeline';
import { JOBS } from '@floor/pipeline/jobs';
import type { Form } from '../forms/form.js';
import type { Inspection } from './answers.js';
import type { Call } from './call.js';
import { failureOf } from './failure.js';
import { memoryEnvironment } from './memory-environment.js';
import { describeTable, previewOf } from './preview.js';

interface Given {
  paths: readonly string[];
  options: Record<string, unknown>;
  shape: OptionShape;
  environment: Environment;
}

/** Each step adds to what is found, so that a fault in a later one still leaves the rows and the menus. */
type Inspector = (given: Given, found: Inspection) => Promise<void>;

const MOST_TABLES = 8;

const listsOf = (columns: object): Record<string, string[]> =>
  Object.fromEntries(Object.entries(columns).map(([key, named]) => [key, [named ?? []].flat().map(String)]));

/** The columns that the job's roles find. A role that is in doubt finds none, and the run says why. */
function columnsRead(table: Table, given: Given, doubted: readonly string[] = []): Inspection['read'] {
  const { shape, options } = given;
  const roles = Object.entries(shape).flatMap(([key, { spec }]) =>
    spec.found && !doubted.includes(key)
      ? [[key.replace(/Key$/, ''), { ...spec.found, help: '' }] as const]
      : [],
  );
  try {
    const own = Object.entries(options).map(([key, value]) => [
      key,
      typeof value === 'string' && 'poolRuns' in shape
        ? [value, ...value.split(',')].find((name) => name === 'none' || findColumn(table, name))
        : value,
    ]);
    const { columns } = readRoles(
      table,
      Object.fromEntries(roles),
      Object.fromEntries(own) as Record<string, string>,
    );
    return listsOf(
      Object.fromEntries(Object.entries(columns).map(([role, column]) => [`${role}Key`, column])),
    );
  } catch (error) {
    if (!(error instanceof InputError) || doubted.length > 0) return undefined;
    return columnsRead(
      table,
      given,
      error.faults.map(({ option = '' }) => option),
    );
  }
}

/** Another tool's file may be no table at all, and the run names whatever is wrong with it. */
const inspectTable: Inspector = async (given, found) => {
  const { paths, environment } = given;
  const files = paths.flatMap((path) => environment.list(path)).slice(0, MOST_TABLES);
  const read = await Promise.all(
    files.map(async (path) => readTable(await environment.read(path)).catch(() => undefined)),
  );
  if (!read[0]) return;
  const tables = read
    .filter((table) => table !== undefined)
    .map((table) => ({ table, columns: columnsRead(table, given) }));
  const distinct = (lists: (string[] | undefined)[]): string[] => [
    ...new Set(lists.flatMap((list) => list ?? [])),
  ];
  const namesIn = (key: string): string[] | undefined => {
    const names = distinct(
      tables.map(({ table, columns }) =>
        table.rows.flatMap((row) => toText(row[columns?.[key]?.[0] ?? ''])?.trim() ?? []),
      ),
    );
    return names.length > 0 &&
      tables.length === paths.length &&
      tables.every(({ columns }) => columns?.[key]?.length)
      ? names
      : undefined;
  };
  Object.assign(found, describeTable(read[0]), {
    tables: tables.length,
    keys: distinct(tables.map(({ table }) => describeTable(table).keys)),
    read:
      tables[0]!.columns &&
      Object.fromEntries(
        Object.keys(tables[0]!.columns).map((key) => [
          key,
          distinct(tables.map(({ columns }) => columns?.[key])),
        ]),
      ),
    names: { system: namesIn('systemKey'), wave: namesIn('waveKey') },
  });
};

const inspectLogs: Inspector = async (given, found) => {
  await inspectTable(given, found);
  const { paths, options, environment } = given;
  const { readRunLogs } = await import('@floor/pipeline/lift');
  const files = await Promise.all(
    paths.flatMap((path) => environment.list(path)).map((path) => environment.read(path)),
  );
  const { rows, inputs } = await readRunLogs(files, { ...options, asFloor: undefined });
  found.names = { system: [...new Set(rows.map(({ solver }) => solver))] };
  const [first] = inputs;
  if (!first || first.tool === 'table') return;
  const table = {
    file: first.file,
    columns: ['task_id', 'solver', 'score'],
    rows: rows as unknown as Table['rows'],
  };
  Object.assign(found, { preview: previewOf(table, first.tool), keys: undefined });
};

const inspectBenchmark: Inspector = async ({ paths, options, environment }, found) => {
  const { loadBenchmark, openBenchmark } = await import('@floor/pipeline/certify');
  const { readSplit } = await import('@floor/pipeline/dataset');
  const { source, labels } = await openBenchmark(environment, paths[0]!, options);
  Object.assign(found, describeTable(await readSplit(source, options)));
  const { shape, mapping, described } = (await loadBenchmark(source, labels, options)).benchmark;
  Object.assign(found, { shape, described, read: listsOf(mapping) });
};

/** The first rows of the chosen file, and how its columns will be read. */
export async function inspect(form: Form, call: Call): Promise<Inspection> {
  const shape = JOBS.find(({ name }) => name === form.name)!.options;
  const inspector =
    'poolRuns' in shape ? inspectLogs : 'choicesKey' in shape ? inspectBenchmark : inspectTable;
  // A half-typed setting must not hide the rows.
  const sound = Object.entries(call.options).filter(([key, value]) => shape[key]?.safeParse(value).success);
  const { options } = checkOptions(shape, Object.fromEntries(sound));
  const found: Inspection = {};
  try {
    await inspector({ paths: call.paths, options, shape, environment: memoryEnvironment(call.files) }, found);
  } catch (error) {
    found.failure = failureOf(error, form, call);
  }
  return found;
}
