import type { PreparedBenchmark } from '../analysis/prepared-benchmark.js';
import { classSizes, minimumRows, type AnalysisSet } from '../analysis/analysis-set.js';

/** What selection must leave. */
export interface Limits {
  /** Rows of the source, copies included. */
  rows: number;
  /** Rows with copies counted once. */
  distinct: number;
  perClass: number;
}

export function limitsOf(prepared: PreparedBenchmark, source: AnalysisSet): Limits {
  const distinct = minimumRows(prepared, source);
  const sizes = classSizes(prepared.benchmark.classes, source.rows);
  const perClass = sizes.length === 0 ? 0 : Math.floor((distinct * Math.min(...sizes)) / source.rows.length);
  return { rows: Math.ceil(prepared.benchmark.rows.length / 2), distinct, perClass };
}

export function isBelow(
  { benchmark }: PreparedBenchmark,
  limits: Limits,
  { kept, analysed }: { kept: readonly number[]; analysed: Pick<AnalysisSet, 'rows'> },
): boolean {
  const sizes = classSizes(benchmark.classes, analysed.rows);
  return (
    kept.length < limits.rows ||
    analysed.rows.length < limits.distinct ||
    sizes.some((size) => size < limits.perClass)
  );
}
