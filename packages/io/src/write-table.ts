import { refuse, type Row } from '@floor/core';
import { type FileTable, type Format, originals } from './file.js';
import { printJson } from './json/print.js';
import { checkPositions, writeRows } from './write-rows.js';

/** The content of a file, and the extension of its format, without a dot. */
export interface WrittenTable {
  extension: Format;
  content: string | Uint8Array;
}

/** The cells of a row that differ from what was read. */
function changesTo(before: Row, after: Row): Row {
  const differs = ([key, cell]: [string, unknown]): boolean =>
    cell !== before[key] && printJson(cell) !== printJson(before[key]);
  return Object.fromEntries(Object.entries(after).filter(differs));
}

/**
 * The rows at these positions (from 0) in their file's own format, whichever it is. `edits` gives, by position, the
 * new cells of rows that change. Every other cell stays as the file had it, columns that were not read included.
 * Rows that `readTable` did not give become JSON Lines.
 *
 * @example
 * await writeTable(table, [0, 2], new Map([[2, { answer: 'B' }]])); // { extension: 'parquet', content: Uint8Array }
 */
export async function writeTable(
  table: FileTable,
  positions: readonly number[],
  edits: ReadonlyMap<number, Row> = new Map(),
): Promise<WrittenTable> {
  checkPositions(table, [...positions, ...edits.keys()]);
  const { file, format, rows } = table;
  const changed = [...edits].map(([position, row]) => [position, changesTo(rows[position]!, row)] as const);
  const changes = new Map(changed.filter(([, cells]) => Object.keys(cells).length > 0));
  const original = originals.get(rows);
  try {
    const content = original?.rewrite?.(positions, changes) ?? (await original?.pack?.(positions, changes));
    if (content !== undefined) return { extension: format, content };
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    refuse('unwritable_rows', `Its rows cannot be written as ${format}: ${cause}.`, { file });
  }
  const edited = rows.map((row, position) => ({ ...row, ...changes.get(position) }));
  return writeRows({ ...table, rows: edited }, positions);
}
