import { countOf, isBlank, listSome, quote, warningsFrom } from '@floor/core';
import { damaged, emptyFile } from '../faults.js';
import type { Edits, InputFile, ParsedTable, ReadOptions } from '../file.js';
import { countTitles, nameColumns, SAMPLE_ROWS, titleWarning } from '../header.js';
import { checkLimit } from '../limits.js';
import { readSheet, type Sheet } from './sheet.js';
import { openWorkbook } from './workbook.js';

const widthOf = (grid: unknown[][]): number =>
  grid.reduce((width, cells) => Math.max(width, cells.length), 0);
const padded = (cells: unknown[], length: number): unknown[] =>
  Array.from({ length }, (_, index) => cells[index] ?? null);

/** The visible sheets that hold anything, or only the first, with the names of those that were not read. */
function sheetsOf(file: InputFile, most: number): { read: [string, Sheet][]; unread: string[] } {
  const book = openWorkbook(file);
  const [read, unread]: [[string, Sheet][], string[]] = [[], []];
  for (const sheet of book.sheets) {
    const cells = read.length < most && readSheet(book, sheet);
    if (!cells) unread.push(sheet.name);
    else if (cells.grid.length > 0) read.push([sheet.name, cells]);
  }
  return { read, unread };
}

function tableOf(name: string, { grid, uncalculated }: Sheet, header: boolean): ParsedTable {
  const message = `${name} has ${countOf(uncalculated, 'cell')} with an error such as #N/A, or with a formula and no result. Each was read as that text.`;
  const warnings = warningsFrom({ formula_as_text: uncalculated > 0 && message });
  const sample = grid.slice(0, SAMPLE_ROWS);
  const sampleWidth = widthOf(sample);
  const top = sample.map((cells) => padded(cells, sampleWidth));
  const titles = grid.splice(0, header ? countTitles(top) : 0);
  const width = widthOf(grid);
  const names = header ? padded(grid.shift()!, width) : Array.from({ length: width }, (_, at) => at + 1);

  const used = new Set<number>();
  for (const cells of grid) cells.forEach((cell, index) => isBlank(cell) || used.add(index));
  const { columns, toRow, change, warnings: renamed } = nameColumns(name, names, (index) => used.has(index));
  checkLimit('rows', grid.length, name);
  checkLimit('values', grid.length * columns.length, name);
  async function pack(positions: readonly number[], edits: Edits): Promise<Uint8Array> {
    const rows = positions.map((at) => change(padded(grid[at]!, width), edits.get(at) ?? {}));
    return (await import('./write.js')).writeXlsx(header ? [names, ...rows] : rows);
  }
  warnings.push(...titleWarning(name, titles), ...renamed);
  return { format: 'xlsx', columns, rows: grid.map(toRow), warnings, original: { pack } };
}

export function readXlsx(file: InputFile, { header = true, everySheet }: ReadOptions): ParsedTable {
  let found: ReturnType<typeof sheetsOf>;
  try {
    found = sheetsOf(file, everySheet ? Infinity : 1);
  } catch (error) {
    throw damaged(file.name, 'workbook', error);
  }
  const { read, unread } = found;
  if (read.length === 0) throw emptyFile(file.name);
  const sheets = read.map(([sheet, cells]) => {
    const name = read.length > 1 ? `${file.name}/${sheet}` : file.name;
    return [sheet, { ...tableOf(name, cells, header), file: name }] as const;
  });
  const [first, table] = sheets[0]!;
  const message = `Only the sheet ${quote(first)} of ${file.name} was read, and not ${listSome(unread.map(quote))}.`;
  if (unread.length > 0) table.warnings.unshift({ code: 'sheets_skipped', message });
  return sheets.length > 1 ? { ...table, sheets: new Map(sheets) } : table;
}
