import { distinct, type Row, type Table } from '@floor/core';
import type { Benchmark, BenchmarkRow } from '../benchmark/benchmark.js';
import { labelsColumn } from '../benchmark/labels-file.js';
import type { Mapping } from '../benchmark/mapping.js';
import { readBenchmark } from '../benchmark/read.js';
import { passageOf } from '../benchmark/shapes.js';
import { recordWriter } from './write-back/record.js';
import type { Wording } from './write-back/texts.js';

/** A benchmark at one step of its repair. */
export interface Version {
  table: Table;
  benchmark: Benchmark;
  /** Each of the table's rows' position in the source. */
  origins: readonly number[];
}

/** New wording for some rows, by position. */
export type Changes = ReadonlyMap<number, Wording>;

/** A row's texts, with its passage and its question apart. */
export function wordingOf({ table, benchmark }: Omit<Version, 'origins'>, row: BenchmarkRow): Wording {
  // Where every row has the same options, the one text of a labelled row is its question.
  const isQuestion = benchmark.shape === 'labelled' && benchmark.mapping.choicesKey !== undefined;
  const whole = (isQuestion ? row.texts[0] : row.question) ?? '';
  const passage = passageOf(table.rows[row.position]!, benchmark.mapping);
  const question = whole.slice(passage === '' ? 0 : passage.length + 2);
  return { passage, question, texts: isQuestion ? [] : row.texts, answer: row.answer };
}

const isSame = (a: Wording, b: Wording): boolean =>
  (['passage', 'question', 'answer', 'texts'] as const).every(
    (key) => JSON.stringify(a[key]) === JSON.stringify(b[key]),
  );

function reread({ table, benchmark }: Version, rows: readonly Row[], origins: readonly number[]): Version {
  const next = { ...table, rows };
  const read = readBenchmark(next, { ...benchmark.mapping, dropInvalid: true });
  const { ownIds, mapping, textsGuessed, warnings } = benchmark;
  // Ids that were declined, or that repeated before copies were dropped, do not start to count halfway.
  const kept = { mapping, textsGuessed, warnings, ownIds: ownIds && read.ownIds };
  return { table: next, origins, benchmark: { ...read, ...kept } };
}

/** The version without the rows at these positions. */
export function without(version: Version, positions: readonly number[]): Version {
  if (positions.length === 0) return version;
  const gone = new Set(positions);
  const kept = (_: unknown, position: number): boolean => !gone.has(position);
  return reread(version, version.table.rows.filter(kept), version.origins.filter(kept));
}

/**
 * Writes new wording into the records, and reads them again. A row that does not read back exactly as it was meant
 * keeps its old record, and is `unwritable`.
 */
export function reworded(version: Version, changes: Changes): { version: Version; unwritable: number[] } {
  if (changes.size === 0) return { version, unwritable: [] };
  const { table, benchmark, origins } = version;
  const write = recordWriter(table, benchmark);
  const rows = [...table.rows];
  for (const row of benchmark.rows) {
    const change = changes.get(row.position);
    if (change) rows[row.position] = write(row.position, wordingOf(version, row), change);
  }

  const next = reread(version, rows, origins);
  const readBack = new Map(next.benchmark.rows.map((row) => [row.position, row]));
  const unwritable = [...changes].flatMap(([position, change]) => {
    const row = readBack.get(position);
    return row && isSame(wordingOf(next, row), change) ? [] : [position];
  });
  if (unwritable.length === 0) return { version: next, unwritable };
  for (const position of unwritable) rows[position] = table.rows[position]!;
  return { version: reread(version, rows, origins), unwritable };
}

/**
 * A source, whole and without its invalid rows. A labels file becomes a column for as long as the repair lasts, so that
 * answers move with their options.
 * @internal
 */
export function openSource(
  table: Table,
  mapping: Mapping,
  labels?: Table,
): Record<'source' | 'valid', Version> {
  const benchmark = readBenchmark(table, mapping, labels);
  const source = { table, benchmark, origins: [...table.rows.keys()] };
  if (labels) {
    const { cells, file } = labelsColumn(labels, table);
    const rows = table.rows.map((row, position) => ({ ...row, [file]: cells[position] }));
    const key = benchmark.mapping.choicesKey ? 'answerKey' : 'labelKey';
    source.table = { ...table, columns: [...table.columns, file], rows };
    source.benchmark = { ...benchmark, mapping: { ...benchmark.mapping, [key]: file } };
  }
  return { source, valid: without(source, distinct(benchmark.dropped, 'position')) };
}
