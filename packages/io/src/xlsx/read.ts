import { isBlank } from '@floor/core';
import { readSheet } from 'read-excel-file/universal';
import { damaged, emptyFile } from '../faults.js';
import type { InputFile, Reading } from '../file.js';
import { countTitles, nameColumns, titleWarning } from '../header.js';

export async function readXlsx({ name, bytes }: InputFile, header: boolean): Promise<Reading> {
  const sheet = await readSheet(bytes.slice().buffer, { trim: false }).catch((error: unknown) => {
    throw damaged(name, 'workbook', error);
  });
  const grid = sheet
    .filter((cells) => !cells.every(isBlank))
    .map((cells) => cells.map((cell: unknown) => (cell instanceof Date ? cell.toISOString() : cell)));
  if (grid.length === 0) throw emptyFile(name);
  const titles = grid.splice(0, header ? countTitles(grid.slice(0, 50)) : 0);
  const names = header ? grid.shift()! : grid[0]!.map((_, index) => index + 1);
  const { columns, toRow, warnings } = nameColumns(name, names, (index) =>
    grid.some((cells) => !isBlank(cells[index])),
  );
  return {
    format: 'xlsx',
    columns,
    rows: grid.map(toRow),
    warnings: [...titleWarning(name, titles), ...warnings],
  };
}
