import { FaultList, isRecord, quote, type Row } from '@floor/core';
import { checkLimit, LIMITS, pastLimit } from '../limits.js';

function numberedRow(value: unknown, file: string): Row {
  const cells: unknown[] = Array.isArray(value) ? value : [value];
  checkLimit('columns', cells.length, file);
  return Object.fromEntries(cells.map((cell, index) => [index + 1, cell]));
}

/** Parsed values as rows. `verbatim` is called only if the order of a row's keys was lost in parsing. */
export function rowsOf(
  values: unknown[],
  file: string,
  verbatim: (index: number) => unknown,
  lines?: Uint32Array,
): { columns: string[]; rows: Row[] } {
  checkLimit('rows', values.length, file);
  const numbered = values.length > 0 && !values.some(isRecord);
  const faults = new FaultList();
  const mixed = { code: 'not_a_record', file, message: 'This row is not an object, as other rows are.' };
  values.forEach((value, at) => {
    if (!numbered && !isRecord(value))
      faults.add({ ...mixed, row: at + 1, line: lines?.[at], found: quote(value) });
  });
  faults.throwIfAny();
  const rows = numbered ? values.map((value) => numberedRow(value, file)) : (values as Row[]);

  const columns = new Set<string>();
  rows.forEach((row, index) => {
    const keys = Object.keys(row);
    if (keys.every((key) => columns.has(key))) return;
    // JavaScript lists keys that are whole numbers first, wherever they stood.
    const reordered = !numbered && /^\d+$/.test(keys[0]!);
    for (const key of reordered ? (verbatim(index) as Map<string, unknown>).keys() : keys) columns.add(key);
    if (columns.size > LIMITS.columns) throw pastLimit('columns', { file, row: index + 1 });
  });
  return { columns: [...columns], rows };
}
