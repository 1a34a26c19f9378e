import { isBlank, quote, unlessThrown } from '@floor/core';
import { checkLimit, LIMITS } from '../limits.js';
import { numberOf } from '../json/parser.js';
import type { Workbook } from './workbook.js';
import { StringRuns, unescapeCell } from './xml.js';

export interface Sheet {
  /** The rows that hold anything. Each ends at its last value. */
  grid: unknown[][];
  /** Cells that hold an error such as #N/A, or a formula that was never worked out. */
  uncalculated: number;
}

interface SheetCell {
  column: number;
  type: string;
  style: number;
  value?: string;
  formula?: string;
}

const DAY_MS = 86_400_000;

/** The column, from 0, of an address such as "AB7". */
function columnOf(address: string): number {
  const letters = /^[A-Z]{1,3}(?=\d*$)/.exec(address)?.[0];
  if (!letters) throw new Error(`a cell has the address ${quote(address)}`);
  return [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

/** A date as ISO 8601 text with no zone, since a workbook has none. */
function dateText(days: number, epoch: number): string | undefined {
  const date = new Date(epoch + Math.round(days * DAY_MS));
  return unlessThrown(() => date.toISOString().replace(/(?:T00:00:00)?(?:\.000)Z$|Z$/, ''));
}

function valueOf({ type, style, value, formula }: SheetCell, book: Workbook): unknown {
  // Libraries store any text that starts with "=" as a formula, with no result.
  if (!value) return formula && type !== 'str' ? `=${formula}` : null;
  if (type === 'b') return value === '1' || value === 'true';
  if (type !== 's' && type !== 'n') return unescapeCell(value);
  const content = type === 's' ? book.strings[Number(value)] : numberOf(value);
  if (content === undefined || Number.isNaN(content)) throw new Error(`a cell holds ${quote(value)}`);
  if (typeof content !== 'number' || !book.dateStyles[style]) return content;
  return dateText(content, book.epoch) ?? content;
}

/** Reads a sheet's cells. Memory goes with the rows that hold something, not with the range that the sheet claims. */
export function readSheet(book: Workbook, { visit }: Workbook['sheets'][number]): Sheet {
  const sheet: Sheet = { grid: [], uncalculated: 0 };
  const runs = new StringRuns();
  let row: unknown[] = [];
  let cell: SheetCell = { column: -1, type: 'n', style: 0 };
  let values = 0;

  function keepCell(): void {
    const value = cell.type === 'inlineStr' ? runs.take() : valueOf(cell, book);
    if (cell.type === 'e' || (cell.formula && !cell.value && value !== null)) sheet.uncalculated++;
    if (value === null || value === '') return;
    if (cell.column < row.length) throw new Error('its cells are out of order');
    checkLimit('columns', cell.column + 1, book.file);
    while (row.length < cell.column) row.push(null);
    row.push(value);
  }

  function keepRow(): void {
    if (!row.every(isBlank)) sheet.grid.push(row);
    checkLimit('values', (values += row.length), book.file);
    // One row may be the header.
    if (sheet.grid.length > LIMITS.rows + 1) checkLimit('rows', sheet.grid.length, book.file);
    row = [];
    cell.column = -1;
  }

  visit({
    open(element, attribute) {
      runs.open(element);
      if (element !== 'c') return;
      const address = attribute('r');
      const column = address === undefined ? cell.column + 1 : columnOf(address);
      cell = { column, type: attribute('t') ?? 'n', style: Number(attribute('s') ?? 0) };
    },
    close(element, text) {
      runs.close(element, text);
      if (element === 'v') cell.value = text;
      else if (element === 'f') cell.formula = text;
      else if (element === 'c') keepCell();
      else if (element === 'row') keepRow();
    },
  });
  return sheet;
}
