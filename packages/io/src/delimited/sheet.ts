import { guardCell } from '@floor/core';
import { cellText } from '../json/print.js';

function sheetCell(value: unknown): string {
  const guarded = guardCell(cellText(value));
  return /[",;|\t\r\n\uFEFF]|^ | $/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

/**
 * A CSV file that is safe to open in a spreadsheet: text that would run as a formula gets an apostrophe
 * in front, and numbers stay numbers. A row is a list of cells in the order of `columns`, or a record.
 *
 * @example
 * writeCsv(['id', 'text'], [{ id: 1, text: '=1+1' }]); // the text is guarded, so that it is no formula
 */
export function writeCsv(columns: readonly string[], rows: readonly object[]): string {
  const cellsOf = (row: object): readonly unknown[] =>
    Array.isArray(row)
      ? row
      : columns.map((column) => (Object.hasOwn(row, column) ? (Reflect.get(row, column) as unknown) : null));
  return [columns, ...rows].map((row) => `${cellsOf(row).map(sheetCell).join(',') || '""'}\n`).join('');
}
