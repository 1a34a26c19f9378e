// What it takes to open a certificate, or a pack's lock, that an earlier release wrote.
import { type Table, valueAt } from '@floor/core';
import type { Benchmark, BenchmarkRow } from '../benchmark/benchmark.js';
import { cellAt, textOf } from '../benchmark/cells.js';
import { readChats } from '../benchmark/dialogue.js';
import { readOptions } from '../benchmark/options.js';
import { passageOf } from '../benchmark/shapes.js';
import type { Certificate } from './schema.js';

/** Revisions whose code is gone. Their certificates are held to today's gates. */
export const EARLIER_REVISIONS: readonly string[] = ['balanced/1', 'propensity/1'];

/**
 * The release that wrote a certificate: the second marked its reading, and later ones name the id column.
 * @internal
 */
export function releaseOf(stored: object): 'first' | 'second' | 'later' {
  const existed = ['v1', 'v1.1', ...EARLIER_REVISIONS].includes(String(valueAt(stored, 'revision')));
  if ('idColumn' in stored || !existed) return 'later';
  return 'readingRevision' in stored ? 'second' : 'first';
}

/**
 * A stored certificate and its replay, in one form. The first two releases recorded the reading otherwise, and had
 * other warnings in other words, so theirs need only include the replay's kinds.
 */
export function comparable(stored: object, replayed: Certificate): [recorded: object, found: object] {
  const release = releaseOf(stored);
  if (release === 'later') return [stored, replayed];
  const apart = { idColumn: null, readingRevision: null, options: null, replay: null };
  const recorded = (valueAt(stored, 'warnings') as unknown[]).map((warning) => valueAt(warning, 'code'));
  const codes = replayed.warnings.map(({ code }) => code);
  const split = release === 'first' ? { ...replayed.split, ids: undefined } : replayed.split;
  return [
    { ...stored, ...apart, warnings: codes.filter((code) => recorded.includes(code)) },
    { ...replayed, ...apart, split, warnings: codes },
  ];
}

/** The first two releases joined rows to logs by their positions, unless a column was named. @internal */
export function withPositionsAsIds(benchmark: Benchmark): Benchmark {
  if (benchmark.mapping.idKey !== undefined) return benchmark;
  return { ...benchmark, rows: benchmark.rows.map((row) => ({ ...row, id: String(row.position) })) };
}

/**
 * The first release cut nothing from a text: no option's own letter, no opening that a pair shares, and no options that
 * a question repeats. Read the table with no class names and no passage that was not named. @internal
 */
export function asFirstRead(benchmark: Benchmark, table: Table): Benchmark {
  const { shape, mapping } = benchmark;
  const { rightKey, wrongKey, questionKey, choicesKey } = mapping;
  const options = shape === 'choice' ? readOptions(table, mapping).options : [];
  const restored = (row: BenchmarkRow): BenchmarkRow => {
    const record = table.rows[row.position]!;
    if (shape === 'labelled') return { ...row, asChoice: undefined };
    const pair =
      shape === 'paired' ? readChats(cellAt(record, rightKey!), cellAt(record, wrongKey!)) : undefined;
    const texts = pair?.texts ?? options[row.position]!.written ?? row.texts;
    if (questionKey === undefined || questionKey === choicesKey?.[0])
      return { ...row, texts, question: pair ? pair.question : row.question };
    const parts = [passageOf(record, mapping), textOf(cellAt(record, questionKey))];
    return { ...row, texts, question: parts.filter(Boolean).join('\n\n') };
  };
  return withPositionsAsIds({ ...benchmark, ownIds: undefined, rows: benchmark.rows.map(restored) });
}
