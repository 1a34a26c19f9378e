import { bigintAsText, type Table } from '@floor/core';
import { type FileTable, readTable } from '@floor/io';
import { JOBS } from '../jobs/index.js';
import { controlsOf, type JobName, type Values } from '../jobs/job.js';
import { failureOf } from './failure.js';
import type { Inspection, Preview } from './messages.js';
import { type Given, readValues } from './options.js';

const ROWS_SHOWN = 5;
const COLUMNS_SHOWN = 40;
const CELL_LENGTH = 160;
const ROWS_SEARCHED = 20;
const PATH_DEPTH = 3;

function cellText(cell: unknown): string {
  if (cell === undefined || cell === null) return '';
  const text = typeof cell === 'string' ? cell : JSON.stringify(cell, bigintAsText);
  return text.length > CELL_LENGTH ? `${text.slice(0, CELL_LENGTH)}…` : text;
}

function previewOf(table: Table, format: string): Preview {
  const columns = table.columns.slice(0, COLUMNS_SHOWN);
  const rows = table.rows
    .slice(0, ROWS_SHOWN)
    .map((row) => columns.map((column) => cellText(Object.hasOwn(row, column) ? row[column] : undefined)));
  return { file: table.file, format, total: table.rows.length, columns, rows };
}

/** Dotted paths into a nested value, such as `choices.text`. */
function pathsIn(value: unknown, path: string, depth: number): string[] {
  const record: unknown = Array.isArray(value) ? value[0] : value;
  if (typeof record !== 'object' || record === null || Array.isArray(record) || depth === PATH_DEPTH)
    return [];
  return Object.entries(record).flatMap(([key, part]) => [
    `${path}.${key}`,
    ...pathsIn(part, `${path}.${key}`, depth + 1),
  ]);
}

function describeTable(table: FileTable): Inspection {
  const rows = table.rows.slice(0, ROWS_SEARCHED);
  const keys = table.columns.flatMap((column) => [
    column,
    ...rows.flatMap((row) => pathsIn(row[column], column, 1)),
  ]);
  return { preview: previewOf(table, table.format), keys: [...new Set(keys)] };
}

/** Each step adds to what is known, so that a fault in a later one still leaves the rows and the menus. */
type Inspector = (given: Given, found: Inspection) => Promise<void>;

const inspectTable: Inspector = async ({ file }, found) => {
  Object.assign(found, describeTable(await readTable(file('files')!)));
};

const inspectBenchmark: Inspector = async ({ file, options }, found) => {
  const table = await readTable(file('files')!, { header: options.header !== false });
  Object.assign(found, describeTable(table));
  const { mappingSchema, readBenchmark } = await import('@floor/certify');
  const labelsFile = file('labelsFile');
  const labels = labelsFile && (await readTable(labelsFile, { header: false }));
  const { shape, mapping, described } = readBenchmark(table, mappingSchema.strip().parse(options), labels);
  found.recognised = { shape, mapping, described };
};

const inspectLogs: Inspector = async (given, found) => {
  // Another tool's log may be no table at all; the reader of logs says what is wrong with one.
  await inspectTable(given, found).catch(() => undefined);
  const { readRunLogs } = await import('@floor/pipeline/lift');
  const { rows, inputs } = await readRunLogs(given.files('files'), given.options);
  const [first] = inputs;
  if (!first || first.tool === 'table') return;
  const columns = ['task_id', 'solver', 'score'];
  found.preview = previewOf(
    { file: first.file, columns, rows: rows as unknown as Table['rows'] },
    first.tool,
  );
  found.keys = undefined;
};

const INSPECTORS: Partial<Record<JobName, Inspector>> = {
  audit: inspectBenchmark,
  certify: inspectBenchmark,
  lift: inspectLogs,
  judge: inspectTable,
  // A release's summary and checksums are not tables, and the run names whatever else is wrong.
  drift: (given, found) =>
    inspectTable(given, found).catch((error: unknown) => {
      if (given.files('files').length === 1 && !/\.(json|txt)$/.test(given.file('files')!.name)) throw error;
    }),
};

/** The first rows of the chosen file, and how its columns will be read. */
export async function inspect(name: JobName, values: Values): Promise<Inspection> {
  const found: Inspection = {};
  const numbers = controlsOf(JOBS[name]).filter(({ kind }) => kind === 'number');
  // A half-typed number must not hide the rows.
  const reading = { ...values, ...Object.fromEntries(numbers.map(({ key }) => [key, undefined])) };
  try {
    await INSPECTORS[name]?.(await readValues(JOBS[name], reading), found);
  } catch (error) {
    found.failure = failureOf(error);
  }
  return found;
}
