import { countOf, isBlank, listSome, quote, type Warning } from '@floor/core';
import { damaged, emptyFile } from '../faults.js';
import type { Edits, InputFile, ParsedTable } from '../file.js';
import { countTitles, nameColumns, SAMPLE_ROWS, titleWarning } from '../header.js';
import { checkLimit } from '../limits.js';
import { readSheet } from './sheet.js';
import { openWorkbook } from './workbook.js';

const widthOf = (grid: unknown[][]): number =>
  grid.reduce((width, cells) => Math.max(width, cells.length), 0);
const padded = (cells: unknown[], length: number): unknown[] =>
  Array.from({ length }, (_, index) => cells[index] ?? null);

/** The first visible sheet that holds anything. */
function firstSheet(file: InputFile, warnings: Warning[]): unknown[][] {
  const book = openWorkbook(file);
  for (const [index, sheet] of book.sheets.entries()) {
    const { grid, uncalculated } = readSheet(book, sheet);
    if (grid.length === 0) continue;
    const others = book.sheets.slice(index + 1).map(({ name }) => quote(name));
    if (others.length > 0) {
      const message = `Only the sheet ${quote(sheet.name)} of ${file.name} was read, and not ${listSome(others)}.`;
      warnings.push({ code: 'sheets_skipped', message });
    }
    if (uncalculated > 0) {
      const message = `${file.name} has ${countOf(uncalculated, 'cell')} with an error such as #N/A, or with a formula and no result. Each was read as that text.`;
      warnings.push({ code: 'formula_as_text', message });
    }
    return grid;
  }
  throw emptyFile(file.name);
}

export function readXlsx(file: InputFile, { header }: { header: boolean }): ParsedTable {
  const { name } = file;
  const warnings: Warning[] = [];
  let grid: unknown[][];
  try {
    grid = firstSheet(file, warnings);
  } catch (error) {
    throw damaged(name, 'workbook', error);
  }
  const sample = grid.slice(0, SAMPLE_ROWS);
  const sampleWidth = widthOf(sample);
  const top = sample.map((cells) => padded(cells, sampleWidth));
  const titles = grid.splice(0, header ? countTitles(top) : 0);
  const width = widthOf(grid);
  const names = header
    ? padded(grid.shift()!, width)
    : Array.from({ length: width }, (_, index) => index + 1);

  const used = new Set<number>();
  for (const cells of grid) cells.forEach((cell, index) => isBlank(cell) || used.add(index));
  const { columns, toRow, change, warnings: renamed } = nameColumns(name, names, (index) => used.has(index));
  checkLimit('rows', grid.length, name);
  checkLimit('values', grid.length * columns.length, name);
  async function pack(positions: readonly number[], edits: Edits): Promise<Uint8Array> {
    const rows = positions.map((position) =>
      change(padded(grid[position]!, width), edits.get(position) ?? {}),
    );
    return (await import('./write.js')).writeXlsx(header ? [names, ...rows] : rows);
  }
  return {
    format: 'xlsx',
    columns,
    rows: grid.map(toRow),
    warnings: [...warnings, ...titleWarning(name, titles), ...renamed],
    original: { pack },
  };
}
