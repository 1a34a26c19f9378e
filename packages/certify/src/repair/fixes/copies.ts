import { groupBy } from '@floor/core';
import { findUnits } from '../../analysis/units.js';
import type { Benchmark } from '../../benchmark/benchmark.js';
import { holdsProse } from '../../benchmark/other-columns.js';

/**
 * The positions of the rows that repeat an earlier one, with its label. Rows that differ in a text which was not read
 * may be different questions, and stay.
 */
export function findCopies(benchmark: Benchmark): number[] {
  const { standIn } = findUnits(benchmark);
  const unread = benchmark.otherColumns.filter(holdsProse);
  const alike = groupBy(benchmark.rows.keys(), (row) =>
    JSON.stringify([standIn[row], benchmark.rows[row]!.group, ...unread.map(({ values }) => values[row])]),
  );
  return [...alike.values()]
    .flatMap((rows) => rows.slice(1))
    .sort((a, b) => a - b)
    .map((row) => benchmark.rows[row]!.position);
}
