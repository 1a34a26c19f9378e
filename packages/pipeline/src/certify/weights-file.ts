import type { Certificate, Level, RowWeight } from '@floor/certify';
import { guardCell, toNumber } from '@floor/core';
import { type InputFile, readTable } from '@floor/io';

export const WEIGHTS_FILE = 'weights.csv';

export const hasRepeatedIds = (rows: readonly { id: string }[]): boolean =>
  new Set(rows.map(({ id }) => id)).size < rows.length;

const cell = (id: string): string => (/^[\w.:/-]+$/.test(id) ? id : `"${id.replaceAll('"', '""')}"`);

/** The weights as `floor lift` reads them, with the level of the readers whose cues they take out. */
export function weightsFile(
  weights: readonly (Pick<RowWeight, 'id'> & Partial<RowWeight>)[],
  level: Level,
): string {
  return `task_id,weight,level\n${weights.map(({ id, weight }) => `${cell(guardCell(id))},${Number(weight!.toPrecision(10))},${level}\n`).join('')}`;
}

/** Whether a file has the mean and the effective rows that a certificate gives its weights. */
export async function areWeightsOf({ weights, source }: Certificate, file: InputFile): Promise<boolean> {
  const values = (await readTable(file)).rows.map(({ weight }) => toNumber(weight) ?? NaN);
  const [total, squares] = [1, 2].map((power) => values.reduce((sum, value) => sum + value ** power, 0));
  const ratios = [
    total! / values.length,
    total! / source.n,
    total! ** 2 / squares! / (weights?.effectiveRows ?? NaN),
  ];
  return ratios.every((ratio) => Math.abs(ratio - 1) < 1e-8);
}
