import {
  type DateOrder,
  dateOrderOf,
  distinct,
  findColumn,
  isBlank,
  listSome,
  readRoles,
  refuse,
  type RoleColumns,
  type Table,
  toText,
  valueAt,
} from '@floor/core';
import { type Format, type ImportContext, tableFormat } from '../format.js';
import { ImportedLog } from '../imported-log.js';
import { OBSERVATION_ROLES } from '../observations/roles.js';
import type { ResultRow } from '../row.js';
import { hasColumns, recordsOf, type TableRecord } from './record.js';

type Columns = RoleColumns<typeof OBSERVATION_ROLES>['columns'] & { error: string | undefined };

const NO_ERROR = /^(false|no|0|none|null|nan|n\/?a)$/i;

function splitPacked(text: string): string[] {
  const pieces = text.split(/[\s|;,'"[\]{}()]+/).filter((piece) => /[\p{L}\d]/u.test(piece));
  // Beside whole URLs, a piece with no scheme is the tail of one that held a comma.
  const whole = pieces.filter((piece) => /^(?:[a-z][a-z\d+.-]*:\/\/|www\.)/i.test(piece));
  return whole.length > 0 ? whole : pieces;
}

/** Citations from a list of URLs, a list of objects with a `url`, or one text that packs either. */
function toUrlList(value: unknown): string[] | undefined {
  if (typeof value === 'string') return splitPacked(value);
  if (!Array.isArray(value)) return undefined;
  const urls = value.map((entry) => toText(entry) ?? toText(valueAt(entry, 'url')));
  return urls.every((url) => url !== undefined) ? urls : undefined;
}

function readAnswer(row: TableRecord, columns: Columns): string | undefined {
  const error = row.value(columns.error);
  if (!isBlank(error) && !NO_ERROR.test(toText(error)?.trim() ?? '')) return undefined;
  const text = row.value(columns.text);
  return typeof text === 'string' ? text : row.read(columns.text, 'the answer as text', toText);
}

function readRow(row: TableRecord, columns: Columns, dateOrder?: DateOrder): ResultRow {
  const required = (column: string | undefined): string | undefined => column && row.required(column);
  const named = {
    task_id: required(columns.id)!,
    solver: required(columns.engine) ?? 'engine',
    wave: required(columns.wave),
    run: required(columns.draw),
    batch: row.label(columns.run),
  };
  const time = row.timestamp(columns.timestamp, dateOrder);
  return {
    ...named,
    row: row.row,
    score: null,
    timestamp: time?.zoned ? time.iso : time?.iso.slice(0, -1),
    urls: row.read(columns.urls, 'a list of URLs', toUrlList),
    input: row.label(columns.question),
    output: readAnswer(row, columns),
    model: row.text('model'),
  };
}

/** A file of one wave may hold only 3/10/2025, and the next file's 3/17/2025 then settles it. */
function sharedDateOrder(tables: readonly Table[], columns: readonly Columns[]): DateOrder | undefined {
  if (tables.length === 1) return dateOrderOf(tables[0]!, columns[0]!.timestamp);
  const rows = tables.flatMap((table, position) => {
    const column = columns[position]!.timestamp;
    return table.rows.map((row) => ({ timestamp: column && valueAt(row, column) }));
  });
  const file = listSome(distinct(tables, 'file'), 3);
  return dateOrderOf({ file, columns: ['timestamp'], rows }, 'timestamp');
}

function readTables(tables: readonly Table[], { tableOptions, faults }: ImportContext): ImportedLog[] {
  const columns = tables.map((table) => {
    if (table.rows.length === 0) refuse('no_rows', 'There are no observations.', { file: table.file });
    const roles = readRoles(table, OBSERVATION_ROLES, tableOptions);
    return { ...roles.columns, error: findColumn(table, 'error') };
  });
  const dateOrder = tableOptions.dateOrder ?? sharedDateOrder(tables, columns);
  return tables.map((table, at) => {
    const log = new ImportedLog(table.file, 'table');
    for (const record of recordsOf(table, faults)) log.rows.push(readRow(record, columns[at]!, dateOrder));
    return log;
  });
}

/** The table of `drift`. */
export const observationTable: Format<Table> = tableFormat((table) => hasColumns(table, 'wave'), readTables);
