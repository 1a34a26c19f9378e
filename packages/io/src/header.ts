import {
  commonest,
  countOf,
  groupBy,
  isBlank,
  listSome,
  quote,
  type Row,
  toNumber,
  toText,
  type Warning,
} from '@floor/core';
import { setKey } from './record.js';

type Cells = readonly unknown[];

/** The number of cells up to the last that holds something. */
const usedWidth = (cells: Cells): number => cells.findLastIndex((cell) => !isBlank(cell)) + 1;

const countFilled = (cells: Cells): number => cells.filter((cell) => !isBlank(cell)).length;

/** Whether a row could be a line of text above a table of this width, rather than the table's header. */
function isTitle(cells: Cells, width: number, next: Cells): boolean {
  const filled = countFilled(cells);
  // Two columns leave room for doubt: pandas writes ",text" as the header of an index and one column.
  if (filled === 1) return width > 2 || cells.length < width || (!isBlank(cells[0]) && isNames(next));
  if (cells.length >= width) return filled <= width / 2 && usedWidth(cells) === filled && isNames(next);
  const text = cells.map((cell) => toText(cell) ?? '');
  const isProse = text[0]!.startsWith('# ') || text.slice(1).every((part) => part.startsWith(' '));
  return filled <= width / 2 || isProse;
}

const isWords = (cell: unknown): cell is string =>
  typeof cell === 'string' && !isBlank(cell) && toNumber(cell) === undefined;

/** Whether a row could be a header: short texts, all different. */
export function isNames(cells: Cells): boolean {
  const names = cells.slice(isBlank(cells[0]) ? 1 : 0, usedWidth(cells));
  const isName = (cell: unknown): boolean => isWords(cell) && cell.length <= 60;
  return names.length > 1 && names.every(isName) && new Set(names).size === names.length;
}

const DATE = /^\d{1,4}[-./]\d\d?[-./]\d{1,4}\b/;

/** Whether a row of names heads these rows: under one of them are only numbers, or a few other values. */
function heads(names: Cells, rows: readonly Cells[]): boolean {
  if (!isNames(names) || rows.length < 2) return false;
  return names.slice(0, usedWidth(names)).some((name, index) => {
    const below = rows.map((cells) => cells[index]);
    const values = new Set(below);
    const areFew = !values.has(name) && 4 * values.size <= rows.length;
    return areFew || below.every((cell) => toNumber(cell) !== undefined);
  });
}

/** Finds titles of several cells, such as "Exported;2026-12-01", by the header below them. */
function countWideTitles(sample: readonly Cells[], width: number): number {
  const isDated = (cells: Cells): boolean => cells.some((cell) => DATE.test(toText(cell) ?? ''));
  const header = sample.findIndex((cells) => usedWidth(cells) >= width && !isDated(cells));
  if (header <= 0 || header > MOST_TITLES || usedWidth(sample[header]!) !== width) return 0;
  return heads(sample[header]!, sample.slice(header + 1)) ? header : 0;
}

const MOST_TITLES = 20;
/** The rows at the top of a table from which its header is found. */
export const SAMPLE_ROWS = 60;

/** How many of a table's first rows, none of them empty, stand above its header. */
export function countTitles(sample: readonly Cells[]): number {
  const widths = sample.map(usedWidth).filter((cells) => cells > 1);
  const width = commonest(widths.reverse()) ?? 0;
  if (width < 2) return 0;
  const wide = countWideTitles(sample, width);
  if (wide > 0) return wide;
  const header = sample.findIndex((cells, index) => !isTitle(cells, width, sample[index + 1] ?? []));
  if (header <= 0 || header > MOST_TITLES) return 0;
  // With nothing that looks like a header further down, the first row is the header, however odd.
  return countFilled(sample[header]!) > 1 && sample[header]!.some(isWords) ? header : 0;
}

export function titleWarning(file: string, titles: readonly Cells[]): Warning[] {
  if (titles.length === 0) return [];
  const first = quote(titles[0]!.find((cell) => !isBlank(cell)));
  const message = `${countOf(titles.length, 'row')} above the header of ${file} ${titles.length === 1 ? 'was' : 'were'} skipped, starting with ${first}.`;
  return [{ code: 'title_skipped', message }];
}

/** The columns of a grid, and how a row of its cells becomes a record. */
export interface Header {
  columns: string[];
  warnings: Warning[];
  toRow: (cells: Cells) => Row;
  /** A row's cells, with those of these columns changed. */
  change: (cells: Cells, changes: Row) => unknown[];
}

/**
 * Names a grid's columns. One with no name takes its number, and is left out if `isUsed` says that it is empty.
 * Columns that share a name are all renamed, so that none is taken for the other in silence.
 */
export function nameColumns(file: string, cells: Cells, isUsed: (index: number) => boolean): Header {
  const slots = cells
    .map((cell, index) => ({ index, name: toText(cell)?.trim() ?? '' }))
    .filter(({ index, name }) => name !== '' || isUsed(index))
    .map(({ index, name }) => ({ index, name: name || String(index + 1) }));

  const taken = new Set(slots.map(({ name }) => name));
  const warnings: Warning[] = [];
  for (const [name, twins] of groupBy(slots, (slot) => slot.name)) {
    if (twins.length === 1) continue;
    let number = 1;
    for (const twin of twins) {
      while (taken.has(twin.name)) twin.name = `${name} (${number++})`;
      taken.add(twin.name);
    }
    const renamed = listSome(twins.map((twin) => quote(twin.name)));
    const message = `${file} has ${twins.length} columns named ${quote(name)}. They were read as ${renamed}.`;
    warnings.push({ code: 'duplicate_columns', message });
  }

  function toRow(values: Cells): Row {
    const row: Record<string, unknown> = {};
    for (const { index, name } of slots) setKey(row, name, values[index] ?? null);
    return row;
  }
  function change(values: Cells, changes: Row): unknown[] {
    const changed = [...values];
    for (const { index, name } of slots) if (Object.hasOwn(changes, name)) changed[index] = changes[name];
    return changed;
  }
  return { columns: slots.map(({ name }) => name), warnings, toRow, change };
}
