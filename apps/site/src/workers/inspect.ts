import {
  checkOptions,
  distinct,
  findColumn,
  InputError,
  type OptionShape,
  present,
  readRoles,
  type Role,
  type Table,
  tableOf,
  toText,
} from '@floor/core';
import { type FileTable, type InputFile, readTable } from '@floor/io';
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
  const [roles, keys]: [Record<string, Role>, Record<string, string | undefined>] = [{}, {}];
  for (const [key, { spec }] of Object.entries(shape)) {
    if (spec.found && !doubted.includes(key)) roles[key.replace(/Key$/, '')] = { ...spec.found, help: '' };
    const value = toText(options[key]);
    const isHere = (name: string): unknown => name === 'none' || findColumn(table, name);
    keys[key] = value && 'poolRuns' in shape ? [value, ...value.split(',')].find(isHere) : value;
  }
  try {
    const found = Object.entries(readRoles(table, roles, keys).columns);
    return listsOf(Object.fromEntries(found.map(([role, column]) => [`${role}Key`, column])));
  } catch (error) {
    if (!(error instanceof InputError) || doubted.length > 0) return undefined;
    return columnsRead(table, given, present(distinct(error.faults, 'option')));
  }
}

function filesOf({ paths, environment }: Given, most?: number): Promise<InputFile[]> {
  const listed = paths.flatMap((path) => environment.list(path)).slice(0, most);
  return Promise.all(listed.map((path) => environment.read(path)));
}

/** Another tool's file may be no table at all, and the run names whatever is wrong with it. */
const inspectTable: Inspector = async (given, found) => {
  const files = await filesOf(given, MOST_TABLES);
  const read = await Promise.all(files.map((file) => readTable(file).catch(() => undefined)));
  if (!read[0]) return;
  const tables = present(read);
  const columns = tables.map((table) => columnsRead(table, given));
  const inAny = (listOf: (table: FileTable, at: number) => string[] | undefined): string[] => [
    ...new Set(tables.flatMap((table, at) => listOf(table, at) ?? [])),
  ];
  const namesIn = (key: string): string[] | undefined => {
    if (tables.length !== given.paths.length || !columns.every((own) => own?.[key]?.length)) return undefined;
    const names = inAny(({ rows }, at) =>
      rows.flatMap((row) => toText(row[columns[at]![key]![0]!])?.trim() ?? []),
    );
    return names.length > 0 ? names : undefined;
  };
  const byOption = Object.keys(columns[0] ?? {}).map(
    (key) => [key, inAny((_, at) => columns[at]?.[key])] as const,
  );
  Object.assign(found, describeTable(read[0]), {
    tables: tables.length,
    keys: inAny((table) => describeTable(table).keys),
    read: columns[0] && Object.fromEntries(byOption),
    names: { system: namesIn('systemKey'), wave: namesIn('waveKey') },
  });
};

const inspectLogs: Inspector = async (given, found) => {
  await inspectTable(given, found);
  const { readRunLogs } = await import('@floor/pipeline/lift');
  const { rows, inputs } = await readRunLogs(await filesOf(given), { ...given.options, asFloor: undefined });
  found.names = { system: distinct(rows, 'solver') };
  const [first] = inputs;
  if (!first || first.tool === 'table') return;
  const table = { ...tableOf(rows, first.file), columns: ['task_id', 'solver', 'score'] };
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
