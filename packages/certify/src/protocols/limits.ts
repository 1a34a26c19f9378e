import type { PreparedBenchmark } from '../analysis/prepared-benchmark.js';
import { minimumRows, type AnalysisSet } from '../analysis/analysis-set.js';
import type { Benchmark, BenchmarkRow } from '../benchmark/benchmark.js';
import { classSizes } from '../benchmark/class-counts.js';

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

/** Whether the rows `kept` are too few. `rows` are those of them that are distinct. */
export function isBelow({ classes }: Benchmark, limits: Limits, kept: number, rows: BenchmarkRow[]): boolean {
  const hasSmallClass = classSizes(classes, rows).some((size) => size < limits.perClass);
  return kept < limits.rows || rows.length < limits.distinct || hasSmallClass;
}
