import { FaultList, groupBy } from '@floor/core';
import type { Benchmark, BenchmarkRow } from './benchmark/benchmark.js';

/** Finds each row of a subset in its source, by its texts, label and stratum. Returns indices into the source. */
export function locateSubset(subset: Benchmark, source: Benchmark): number[] {
  const keyOf = ({ classes }: Benchmark, { texts, answer, question, stratum }: BenchmarkRow): string =>
    JSON.stringify([texts, classes[answer] ?? answer, question, stratum]);
  const places = groupBy(source.rows.keys(), (index) => keyOf(source, source.rows[index]!));
  for (const indices of places.values()) indices.reverse();

  const faults = new FaultList();
  const indices = subset.rows.flatMap((row) => {
    const index = places.get(keyOf(subset, row))?.pop();
    if (index !== undefined) return [index];
    const message = `This row is not in ${source.file}, or not that often. A set with new or rewritten rows is a source of its own.`;
    faults.add({ code: 'not_a_subset', file: subset.file, row: row.position + 1, message, option: 'source' });
    return [];
  });
  faults.throwIfAny();
  return indices;
}
