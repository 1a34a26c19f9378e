import type { Block } from '../report.js';

/** A table whose first columns are labels and whose others are figures. */
export function figureTable(labels: readonly string[], figures: readonly string[], rows: string[][]): Block {
  return {
    kind: 'table',
    columns: [
      ...labels.map((title) => ({ title })),
      ...figures.map((title) => ({ title, align: 'right' as const })),
    ],
    rows,
  };
}
