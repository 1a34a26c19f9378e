// Each of these leaves out what is absent or empty, so a report can name an optional part as `condition && part`.
import { type Absent, present, sentences, withThousands } from '@floor/core';
import { MISSING } from './format.js';
import type { Block, Section } from './report.js';

export type Part<Kind> = Kind | Absent | '';
export type Fact = readonly [label: string, value: Part<string>];

export const paragraph = (...parts: Part<string>[]): Part<Block> =>
  sentences(...parts) && { kind: 'text', text: sentences(...parts) };

export const note = (...parts: Part<string>[]): Part<Block> =>
  sentences(...parts) && { kind: 'note', text: sentences(...parts) };

export const list = (items: string[]): Part<Block> => items.length && { kind: 'list', items };

export function facts(...given: Fact[]): Part<Block> {
  const known = present(given.map(([label, value]): Part<[string, string]> => value && [label, value]));
  return known.length && { kind: 'facts', facts: known };
}

export const details = (summary: string, ...blocks: Part<Block>[]): Part<Block> =>
  blocks.some(Boolean) && { kind: 'details', summary, blocks: present(blocks) };

/** A row's cell in one column. A number is a count. */
export type Cell<Row> = (row: Row) => string | number | false | null | undefined;
export type Columns<Row> = Record<string, Cell<Row>>;

/**
 * A table whose first `labels` columns are words and whose others are figures. A column with no value is left out,
 * unless it is `kept`. Titles that are users' text come as a list, since an object would reorder numbers.
 */
export function table<Row>(
  rows: readonly Row[],
  columns: Columns<Row> | (readonly [string, Cell<Row>])[],
  labels = 1,
  kept: readonly string[] = [],
): Part<Block> {
  const textOf = (cell: ReturnType<Cell<Row>>): string =>
    typeof cell === 'number' ? withThousands(cell) : cell || '';
  const all = (Array.isArray(columns) ? columns : Object.entries(columns)).map(([title, cell], at) => ({
    column: at < labels ? { title } : { title, align: 'right' as const },
    cells: rows.map((row) => textOf(cell(row))),
  }));
  const shown = all.filter(
    ({ column, cells }) =>
      kept.includes(column.title) || cells.some((cell) => cell && !(column.align && cell === MISSING)),
  );
  if (rows.length === 0 || (all.length > labels && !shown.some(({ column }) => column.align))) return false;
  const lines = rows.map((_, at) => shown.map(({ cells }) => cells[at]!));
  return { kind: 'table', columns: shown.map(({ column }) => column), rows: lines };
}

/** A section. Small print with nothing to explain is left out too. */
export function section(title: string, ...blocks: Part<Block>[]): Part<Section> {
  return blocks.some((block) => block && block.kind !== 'note') && { title, blocks: present(blocks) };
}

/** A section for the page and `--verbose` alone, if `isFolded`. */
export const folded = (own: Part<Section>, isFolded = true): Part<Section> =>
  own && { ...own, pageOnly: isFolded };

/** The same for a section that is always folded. It may be all small print. */
export const pageSection = (title: string, ...blocks: Part<Block>[]): Part<Section> =>
  blocks.some(Boolean) && { title, blocks: present(blocks), pageOnly: true };
