import { bigintAsText, isRecord, truncate, type Table } from '@floor/core';
import type { FileTable } from '@floor/io';
import type { Inspection, Preview } from './answers.js';

const ROWS_SHOWN = 5;
const COLUMNS_SHOWN = 40;
const CELL_LENGTH = 160;
const ROWS_SEARCHED = 20;
const PATH_DEPTH = 3;

function cellText(cell: unknown): string {
  if (cell === undefined || cell === null) return '';
  return truncate(typeof cell === 'string' ? cell : JSON.stringify(cell, bigintAsText), CELL_LENGTH);
}

export function previewOf(table: Table, format: string): Preview {
  const columns = table.columns.slice(0, COLUMNS_SHOWN);
  const rows = table.rows
    .slice(0, ROWS_SHOWN)
    .map((row) => columns.map((column) => cellText(Object.hasOwn(row, column) ? row[column] : undefined)));
  return { file: table.file, format, total: table.rows.length, columns, rows };
}

/** Dotted paths into a nested value, such as `choices.text`. */
function pathsIn(value: unknown, path: string, depth: number): string[] {
  const record: unknown = Array.isArray(value) ? value[0] : value;
  if (!isRecord(record) || depth === PATH_DEPTH) return [];
  const paths = Object.keys(record).map((key) => [`${path}.${key}`, record[key]] as const);
  return paths.flatMap(([inner, part]) => [inner, ...pathsIn(part, inner, depth + 1)]);
}

export function describeTable(table: FileTable): Inspection {
  const rows = table.rows.slice(0, ROWS_SEARCHED);
  const keys = table.columns.flatMap((key) => [key, ...rows.flatMap((row) => pathsIn(row[key], key, 1))]);
  return { preview: previewOf(table, table.format), keys: [...new Set(keys)] };
}
