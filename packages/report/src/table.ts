import type { Block } from './report.js';

/** A table whose first `labels` columns are words and whose others are figures. */
export function table(titles: readonly string[], rows: string[][], labels = 1): Block {
  return {
    kind: 'table',
    columns: titles.map((title, i) => (i < labels ? { title } : { title, align: 'right' })),
    rows,
  };
}
