import type { Block } from '../report.js';
import { table } from '../table.js';

/** A column's title and each row's text. `keep` shows it even when no row has a value. */
export type Column<Row> = readonly [title: string, text: (row: Row) => string, keep?: boolean];

/** A table whose first `labels` columns are text and the rest figures. Columns with no value are left out. */
export function sparseTable<Row>(rows: readonly Row[], columns: readonly Column<Row>[], labels = 1): Block[] {
  const isEmpty = (text: string) => text === 'n/a' || text === '';
  const shown = columns
    .map(([title, text, keep], index) => ({ title, text, keep, isFigure: index >= labels }))
    .filter(({ text, keep }) => keep === true || !rows.every((row) => isEmpty(text(row))));
  if (rows.length === 0 || !shown.some(({ isFigure }) => isFigure)) return [];
  const titles = shown.map(({ title }) => title);
  const cells = rows.map((row) => shown.map(({ text }) => text(row)));
  return [table(titles, cells, shown.filter(({ isFigure }) => !isFigure).length)];
}

/** A note that is shown only with the blocks that it explains. */
export const noted = (blocks: Block[], text: string): Block[] =>
  blocks.length > 0 ? [...blocks, { kind: 'note', text }] : [];
