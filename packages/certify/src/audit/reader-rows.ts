import type { PreparedBenchmark } from '../analysis/prepared-benchmark.js';
import type { BenchmarkRow } from '../benchmark/benchmark.js';
import { foldsOf } from '../learning/readers.js';

/** A row for a reader of your own. It has no question, since whoever sees that may know the answer. */
export interface ReaderRow {
  format: 'floor-rows/1';
  id: string;
  /** Score a fold by a model of the other folds. Null for a row of the training split, which is only to learn from. */
  fold: number | null;
  /** The options, or a labelled row's fields. */
  texts: readonly string[];
  /** The index of the right option, or of the class. */
  answer: number;
  classes?: readonly string[];
}

/** The tested rows, and then the training rows that overlap with none of them. */
export function rowsForReaders(prepared: PreparedBenchmark): ReaderRow[] {
  const [{ rows, classes }, { training }] = [prepared.benchmark, prepared.data];
  const { foldOf } = foldsOf(prepared, 'learn');
  const named = classes.length > 0 && { classes };
  const rowOf = ({ id, texts, answer }: BenchmarkRow, fold: number | null): ReaderRow => {
    return { format: 'floor-rows/1', id, fold, texts, answer, ...named };
  };
  const free = training?.rows.filter((_, row) => !training.links.isLinked[row]) ?? [];
  return [
    ...rows.map((row, index) => rowOf(row, foldOf[index]!)),
    ...free.map((row) => rowOf({ ...row, id: `train/${row.id}` }, null)),
  ];
}
