import { compareText, countOf, groupBy, optionName, refuse } from '@floor/core';
import { PythonRandom } from '@floor/stats';
import type { Benchmark, BenchmarkRow } from './benchmark/benchmark.js';

/** FLOOR's seed, for its folds, its gates and its samples. */
export const PUBLISHED_SEED = 20260724;

/** Python's `round`, which sends halves to the even neighbour. */
export function roundHalfEven(value: number): number {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

type Stratified = readonly Pick<BenchmarkRow, 'stratum'>[];

/** The indices of each stratum's rows, with the strata in order of first appearance. */
export const indicesByStratum = (rows: Stratified): Map<string, number[]> =>
  groupBy(rows.keys(), (index) => rows[index]!.stratum ?? '_all');

/** As `indicesByStratum`, with the strata in sorted order. */
export const sortedStrata = (rows: Stratified): [string, number[]][] =>
  [...indicesByStratum(rows)].sort(([a], [b]) => compareText(a, b));

/** About `size` rows, in source order, with each stratum in proportion. */
export function sampleRows(benchmark: Benchmark, size: number | undefined): Benchmark {
  const { rows } = benchmark;
  if (size === undefined || size >= rows.length) return benchmark;
  const random = new PythonRandom(PUBLISHED_SEED);
  const chosen = sortedStrata(rows).flatMap(([, members]) =>
    random
      .sample(members.length, roundHalfEven((members.length * size) / rows.length))
      .map((place) => members[place]!),
  );
  // Each stratum's part is rounded, and a small stratum's comes to nothing.
  if (2 * chosen.length < size) {
    const message = `The strata are too small to sample ${countOf(size, 'row')} in proportion: only ${chosen.length} would be drawn. Ask for more, or leave out ${optionName('stratumKey')}.`;
    refuse('sample_too_small', message, { file: benchmark.file, option: 'sample' });
  }
  chosen.sort((a, b) => a - b);
  const some = <Value>(values: readonly Value[]): Value[] => chosen.map((index) => values[index]!);
  const otherColumns = benchmark.otherColumns.map(({ name, values }) => ({ name, values: some(values) }));
  return { ...benchmark, rows: some(rows), otherColumns };
}
