import { rowStartsOf } from '@floor/probes/learners';
import { groupBy } from '@floor/core';
import { dealFolds, type Design, itemsOfRows, pick } from '@floor/probes/engine';
import { seeded } from '@floor/stats';
import type { BenchmarkRow } from '../benchmark/benchmark.js';
import { classSizes } from '../benchmark/class-counts.js';
import { sortedStrata } from '../sample.js';
import { choiceFloor, labelledFloor } from '../minimum-size.js';
import { labelNull, type Null } from './label-null.js';
import { optionNull } from './option-null.js';
import { type PreparedBenchmark, testedClasses } from './prepared-benchmark.js';
import { withoutCopies } from './units.js';

/** Some of a benchmark's rows, with copies counted once, laid out for tests. Rows are numbered within the analysis set. */
export interface AnalysisSet {
  /** Each row's index in the benchmark. */
  indices: number[];
  rows: BenchmarkRow[];
  /** The rows of each unit. */
  units: number[][];
  unitOfRow: Uint32Array;
  unitOfItem: Uint32Array;
  /** Its subsets are all the rows, then each stratum if there are several. */
  design: Design;
  strata: string[];
}

/** One value for each row, from values that all the items of a row share. */
export const perRow = <Values extends Uint8Array | Uint32Array>(
  perItem: Values,
  rowStarts?: Uint32Array,
): Values => (rowStarts ? pick(perItem, rowStarts.subarray(0, -1)) : perItem);

export function analysisSetOf(prepared: PreparedBenchmark, chosen: readonly number[]): AnalysisSet {
  const { benchmark, units: found, rowStarts: sourceStarts, seed, subsets } = prepared;
  const indices = withoutCopies(found, chosen);
  const rows = indices.map((index) => benchmark.rows[index]!);
  const units = [...groupBy(indices.keys(), (row) => found.unitOf[indices[row]!]).values()];
  const items = itemsOfRows(indices, sourceStarts);
  const rowStarts = sourceStarts && rowStartsOf(rows);

  const unitOfItem = new Uint32Array(items.length);
  for (const [unit, members] of units.entries())
    for (const item of itemsOfRows(members, rowStarts)) unitOfItem[item] = unit;
  const unitOfRow = perRow(unitOfItem, rowStarts);
  const labels = new Uint8Array(items.length);
  if (rowStarts) rows.forEach(({ answer }, row) => (labels[rowStarts[row]! + answer] = 1));
  else rows.forEach(({ answer }, row) => (labels[row] = answer));

  const all = sortedStrata(indices.map((index) => ({ stratum: subsets?.values[index] })));
  const strata = all.length > 1 ? all : [];
  const design = {
    items,
    rowStarts,
    labels,
    classes: testedClasses(benchmark),
    folds: dealFolds(unitOfItem, seeded(seed, 'folds')),
    subsets: [Uint32Array.from(rows.keys()), ...strata.map(([, members]) => Uint32Array.from(members))],
  };
  return { indices, rows, units, unitOfRow, unitOfItem, design, strata: strata.map(([name]) => name) };
}

/** A fresh null for an analysis set. `purpose` names its stream of draws. */
export function nullOf({ seed }: PreparedBenchmark, analysed: AnalysisSet, purpose: string): Null {
  const { rows, units, design } = analysed;
  const random = seeded(seed, purpose);
  return design.rowStarts
    ? optionNull(rows, units, design.rowStarts, random)
    : labelNull(rows, units, random);
}

/** The rows that a set of this shape needs for a pass to mean something. */
export function minimumRows({ benchmark }: PreparedBenchmark, { rows, design }: AnalysisSet): number {
  if (design.rowStarts) return choiceFloor(rows.map(({ texts }) => texts.length));
  const smallest = Math.max(1, Math.min(...classSizes(benchmark.classes, rows)));
  return labelledFloor(smallest / Math.max(2, rows.length));
}
