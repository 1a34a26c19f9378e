import {
  baseName,
  type FaultList,
  InputError,
  type Row,
  sumOf,
  type Table,
  toBoolean,
  toNumber,
  toText,
  valueAt,
  type Warning,
} from '@floor/core';
import type * as z from 'zod';
import type { ImportedLog } from './imported-log.js';
import type { SheetOptions } from './judgments/roles.js';
import type { ObservationOptions } from './observations/roles.js';
import type { ResultRow } from './row.js';
import type { LogKeys, ReadLogsOptions } from './run-log/options.js';

/** A file that has been parsed: one JSON value, or a list of rows. */
export interface LogSource {
  file: string;
  content: unknown;
  /** The file's columns, if it is a table. */
  columns?: readonly string[];
  /** The folder that was given for it, if one was. Runs of one agent in there are its repeats. */
  folder?: string | undefined;
  /** The workbook of which it is one sheet among several. */
  workbook?: string | undefined;
}

/** What every format is told while files are read. */
export interface ImportContext {
  options: ReadLogsOptions;
  /** Whether to keep each task's input and output. */
  withText: boolean;
  /** The options that some file had a use for. */
  used: Set<keyof ReadLogsOptions>;
  /** How to read sheets of judgments and tables of observations. They are known by the time that tables are joined. */
  tableOptions: SheetOptions & ObservationOptions & { scale?: string };
  /** The tables that wait to be joined, for formats that spread a run over two files. */
  tables: Table[];
  /** One copy of each name and id, which millions of rows may share. */
  names: Map<string | undefined, string | undefined>;
  faults: FaultList;
  warnings: Warning[];
}

/**
 * One tool's files. `read` keeps only what is needed of a file, so that no two are in memory at once. A tool that
 * spreads a run over several files reads each as a part, and `join` puts the parts together.
 */
export interface Format<Part = ImportedLog> {
  detect(source: LogSource): boolean;
  read(source: LogSource, context: ImportContext): Part;
  join?(parts: readonly Part[], context: ImportContext): ImportedLog[];
  /** The paths of what else the tool writes, from the folder of one of its files. */
  sideFiles?: RegExp;
  /** It is known by its columns' names alone, so it gives way to a user who names the columns. */
  isTable?: boolean;
}

export const tableIn = ({ file, content, columns = [] }: LogSource): Table => ({
  file,
  columns,
  rows: content as Row[],
});

/** A format of tables, which are read together once all are there. */
export const tableFormat = (
  detect: (table: Table) => boolean,
  join: Format<Table>['join'],
): Format<Table> => ({
  isTable: true,
  detect: (source) => source.columns !== undefined && detect(tableIn(source)),
  read(source, { tables }) {
    tables.push(tableIn(source));
    return tables.at(-1)!;
  },
  join,
});

export const has = (record: unknown, ...paths: string[]): boolean =>
  !Array.isArray(record) && paths.every((path) => valueAt(record, path) !== undefined);

export const firstRow = ({ content }: LogSource): unknown =>
  Array.isArray(content) ? content[0] : undefined;

/** A file's name without its folder and extension. @internal */
export const stemOf = (file: string): string =>
  baseName(file).replace(/(\.runs)?\.[a-z]+(\.gz|\.zst)?$/i, '');

/** A path's folder with its last separator, or one further up. It is empty for the working folder. */
export function folderOf(path: string, levels = 1): string {
  const folders = path.replace(/^\.[\\/]/, '').match(/[^\\/]*[\\/]/g) ?? [];
  return folders.slice(0, Math.max(0, folders.length + 1 - levels)).join('');
}

/** Checks a tool's file against the part of its layout that is read. */
export function parseAs<Schema extends z.ZodType>(
  schema: Schema,
  source: LogSource,
  tool: string,
): z.infer<Schema> {
  const parsed = schema.safeParse(source.content);
  if (parsed.success) return parsed.data;
  throw new InputError(
    parsed.error.issues.map(({ path, message }) => {
      const row = typeof path[0] === 'number' ? path[0] + 1 : undefined;
      const field = path.slice(row === undefined ? 0 : 1).join('.');
      const cause = `Not as ${tool} writes it, at "${field}". ${message}.`;
      return { code: 'bad_log', file: source.file, row, message: cause };
    }),
  );
}

/** A number, or true/false and yes/no as 1 and 0. */
export function toScore(value: unknown): number | undefined {
  const truth = typeof value === 'number' ? undefined : toBoolean(value);
  return toNumber(value) ?? (truth === undefined ? undefined : Number(truth));
}

/** The category, cluster and benchmark that the options find in a sample's records. */
export function labelsIn(
  { options, used }: ImportContext,
  ...records: unknown[]
): Pick<ResultRow, 'category' | 'cluster' | 'benchmark'> {
  const find = (option: keyof LogKeys, key = options[option]): string | undefined => {
    if (key === undefined || key === 'none') return undefined;
    const found = records.map((record) => toText(valueAt(record, key))).find((text) => text !== undefined);
    if (found !== undefined) used.add(option);
    return found;
  };
  const category = find('categoryKey', options.categoryKey ?? 'category');
  records.push({ category });
  return { category, cluster: find('clusterKey'), benchmark: find('benchmarkKey') };
}

/** A sample's input and output, if they are wanted. */
export const textsOf = (
  { withText }: ImportContext,
  input: unknown,
  output: unknown,
): Pick<ResultRow, 'input' | 'output'> => (withText ? { input: toText(input), output: toText(output) } : {});

/** An id that may be only the task's place in a list, and so mean another task in another run. */
export const isPosition = (id: string | number): boolean => /^\d+$/.test(String(id));

/** The sum of the numbers at some paths; undefined if that is 0, which tools write for what they did not count. */
export const totalAt = (records: readonly unknown[], ...paths: string[]): number | undefined =>
  sumOf(records, (record) => sumOf(paths, (path) => toNumber(valueAt(record, path)) ?? 0)) || undefined;

const OUTAGE =
  /rate.?limit|quota|overload|too many requests|(?:status|code|http|error)\W{0,3}(?:40[123]|429|5\d\d)\b|^\W*(?:429|5\d\d)\b|connection|network|unavailable|api\w*(?:error|.key)|authenticat|unauthori[sz]ed|cancell?ed|infra|environment(?:start|build)|not run|skipped/i;

/** Whether an error says that the system never got its try, which is no failure of its own. */
export const isOutage = (error: string): boolean => OUTAGE.test(error);
