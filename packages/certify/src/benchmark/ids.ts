import { findColumn, isBlank, type Table, toText } from '@floor/core';
import type { Benchmark } from './benchmark.js';
import { ID_NAMES } from './names.js';

/** A column that is named like an id, and has a different value in every row. */
export function findOwnIds(table: Table): Benchmark['ownIds'] {
  for (const name of ID_NAMES) {
    const column = findColumn(table, name);
    if (column === undefined) continue;
    const values = table.rows.map((row) => toText(row[column]) ?? '');
    if (!values.some(isBlank) && new Set(values).size === values.length) return { column, values };
  }
  return undefined;
}

/** The column whose values name a benchmark's rows, or null if they go by their positions. */
export const idColumnOf = ({ mapping, ownIds }: Benchmark): string | null =>
  mapping.idKey ?? ownIds?.column ?? null;

/** What a message calls a list of rows' names. */
export const idNoun = (benchmark: Benchmark): string =>
  idColumnOf(benchmark) === null ? 'positions' : 'ids';

/**
 * What to call the row at each position of the table: the file's own id, or else the position.
 *
 * @example
 * idsOf(readBenchmark([{ id: 'a', text: 'Good', label: 1 }, { id: 'b', text: 'Bad', label: 0 }]))(1); // 'b'
 */
export function idsOf({ rows, ownIds }: Benchmark): (position: number) => string {
  const ids = ownIds?.values ?? [];
  const named = new Map(ownIds ? [] : rows.map(({ position, id }) => [position, id]));
  return (position) => ids[position] ?? named.get(position) ?? String(position);
}
