import type { RowWeight } from '@floor/certify';
import { guardCell } from '@floor/core';

export const WEIGHTS_FILE = 'weights.csv';

export const hasRepeatedIds = (rows: readonly { id: string }[]): boolean =>
  new Set(rows.map(({ id }) => id)).size < rows.length;

const cell = (id: string): string => (/^[\w.:/-]+$/.test(id) ? id : `"${id.replaceAll('"', '""')}"`);

/** The weights as `floor lift` reads them. */
export function weightsFile(weights: readonly (Pick<RowWeight, 'id'> & Partial<RowWeight>)[]): string {
  return `task_id,weight\n${weights.map(({ id, weight }) => `${cell(guardCell(id))},${Number(weight!.toPrecision(10))}\n`).join('')}`;
}
