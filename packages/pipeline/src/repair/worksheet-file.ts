import type { Worksheet } from '@floor/certify';
import { withCells } from '@floor/core';
import { type FileTable, type InputFile, readTable, unguardCell, writeCsv } from '@floor/io';

const MONTH = 'jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec';
/** What a spreadsheet would save as something else: "1/2" as a date, "007" and "1.50" as other numbers, "true" as TRUE. */
const FRAGILE = new RegExp(
  String.raw`^'*\s*(?:true|false|(?![1-9]\d{0,10}$|0$)(?=\D*\d)(?:[\d\s.,:/%$€£¥()+e-]|[ap]m\b|\b(?:${MONTH})(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?\b){1,40})$`,
  'i',
);
const OWN_COLUMNS = new Set(['rank', 'id', 'check']);

/** A worksheet as CSV. A text that a spreadsheet would run or convert gets an apostrophe, which reading takes off again. */
export function worksheetCsv({ columns, rows }: Worksheet): string {
  const guard = (column: string, cell = ''): string =>
    !OWN_COLUMNS.has(column) && FRAGILE.test(cell) ? `'${cell}` : cell;
  const lines = rows.map((row) => columns.map((column) => guard(column, row[column])));
  const text = writeCsv(columns, lines);
  // Without the mark, Excel reads UTF-8 as a legacy encoding.
  return /[^\0-\x7F]/.test(text) ? `\uFEFF${text}` : text;
}

function unguarded(cell: unknown): unknown {
  if (typeof cell !== 'string') return cell;
  const text = unguardCell(cell.replace(/^ +'/, "'"));
  return text.startsWith("'") && FRAGILE.test(text) ? text.slice(1) : text;
}

/** Reads a worksheet, however a spreadsheet saved it. */
export const readWorksheet = async (file: InputFile): Promise<FileTable> =>
  withCells(await readTable(file), unguarded);
