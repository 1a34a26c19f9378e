import { distinct, type Row, type Table, toNumber, toText, unlessRefused } from '@floor/core';
import { type AnswerKey, marksIn, readAnswers } from '../../benchmark/answers.js';
import type { Benchmark, BenchmarkRow } from '../../benchmark/benchmark.js';
import { cellAt, columnOf, findKeys, mostly, spread } from '../../benchmark/cells.js';
import { RARER_NAMES } from '../../benchmark/names.js';
import { hasRightColumn, type Options, readOptions } from '../../benchmark/options.js';
import { withCell, withEachLeaf, withExpanded } from './cell-tree.js';
import { withEnding, type Wording } from './texts.js';

/** The letter or number in an answer such as "B", "(2)", "Answer: b" or "1.0". */
const PLACE = /(?<![\p{L}\d.])(?:\p{Script=Latin}|\d+)(?![\p{L}\d])/u;

function moved(leaf: unknown, steps: number): unknown {
  if (typeof leaf === 'number') return leaf + steps;
  if (typeof leaf === 'bigint') return leaf + BigInt(steps);
  return String(leaf).replace(PLACE, (place) =>
    /\d/.test(place) ? String(Number(place) + steps) : String.fromCharCode(place.charCodeAt(0) + steps),
  );
}

/** An answer that is the option's text, perhaps after its letter. */
function withNewText(leaf: unknown, before: Wording, after: Wording): unknown {
  const [old, fresh] = [before.texts[before.answer]!, after.texts[after.answer]!];
  const text = toText(leaf) ?? '';
  const marker = text.endsWith(old) ? text.slice(0, -old.length) : '';
  if (marker.trim() !== '') return `${String(moved(marker, after.answer - before.answer))}${fresh}`;
  return old === fresh ? leaf : withEnding(typeof leaf === 'string' ? old : leaf, old, fresh);
}

/** How a column's cells name options, by the count that agrees with the key where the column allows either. */
function notationOf(
  table: Table,
  benchmark: Benchmark,
  options: Options[],
  key: string,
): AnswerKey | undefined {
  const { mapping, rows } = benchmark;
  const read = (answerBase: 0 | 1 | undefined): AnswerKey =>
    readAnswers(columnOf(table, key), options, { ...mapping, answerBase });
  const agrees = ({ indexes }: AnswerKey): boolean => indexes[rows[0]!.position] === rows[0]!.answer;
  const given = key === mapping.answerKey ? mapping.answerBase : undefined;
  return unlessRefused(() => read(given)) ?? [read(0), read(1)].find(agrees);
}

/** The columns under other names that may give the answer: by its text, or by a value for each place. */
function unnamedCandidates({ rows, otherColumns }: Benchmark): string[] {
  const sample = spread([...rows.keys()]);
  const places = new Set(sample.map((row) => rows[row]!.answer)).size;
  const isText = (values: readonly string[]): boolean =>
    sample.every((row) => values[row] === rows[row]!.texts[rows[row]!.answer]);
  // Where the key is always A, any constant would agree with it.
  const isPlace = (values: readonly string[]): boolean =>
    places > 1 && new Set(sample.map((row) => values[row])).size === places;
  return otherColumns.filter(({ values }) => isText(values) || isPlace(values)).map(({ name }) => name);
}

/** A cell that names the right option, in its own notation, after a change. `labels` are the options' own. */
function rewritten(
  cell: unknown,
  by: AnswerKey['by'],
  labels: Options['keys'],
  before: Wording,
  after: Wording,
): unknown {
  if (by === 'text') {
    const rewrite = (leaf: unknown): unknown => withNewText(leaf, before, after);
    return toText(cell)?.endsWith(before.texts[before.answer]!) ? rewrite(cell) : withEachLeaf(cell, rewrite);
  }
  if (before.answer === after.answer) return cell;
  const swapped = (marks: unknown[]): unknown[] =>
    marks.with(after.answer, marks[before.answer]).with(before.answer, marks[after.answer]);
  if (by === 'marks' && marksIn(cell)) return withExpanded(cell, (marks) => swapped(marks as unknown[]));
  if (by !== 'label') return withEachLeaf(cell, (leaf) => moved(leaf, after.answer - before.answer));
  const label = labels?.[after.answer];
  return withEachLeaf(cell, (leaf) => (typeof leaf === 'string' ? label : toNumber(label)));
}

type AnswerWriter = (record: Row, position: number, before: Wording, after: Wording) => Row;

/** A new label is copied from a row that has it, in each column that spells the labels one to one. */
function labelWriter(table: Table, { mapping, rows, otherColumns }: Benchmark): AnswerWriter {
  const classes = distinct(rows, 'answer').length;
  const spells = (values: readonly string[]): boolean =>
    new Set(values).size === classes &&
    new Set(rows.map(({ answer }, row) => `${answer} ${values[row]!}`)).size === classes;
  return (record, _, before, after) => {
    const donor =
      before.answer === after.answer ? undefined : rows.find(({ answer }) => answer === after.answer);
    if (!donor) return record;
    const twins = otherColumns.filter(({ values }) => spells(values)).map(({ name }) => name);
    const keys = [mapping.labelKey ?? mapping.answerKey!, ...twins];
    return keys.reduce(
      (row, key) => withCell(row, key, () => cellAt(table.rows[donor.position]!, key)),
      record,
    );
  };
}

/** Keeps in step every column that says which option is right. MedQA has two. */
export function answerWriters(table: Table, benchmark: Benchmark): AnswerWriter[] {
  const { mapping, rows, shape } = benchmark;
  if (shape === 'labelled') return [labelWriter(table, benchmark)];
  if (shape === 'paired' || hasRightColumn(mapping)) return [];
  const { options } = readOptions(table, mapping);
  const names = [...RARER_NAMES.answers, 'answer_text', 'targets', 'multiple_choice_answer'];
  const named = [mapping.answerKey!, ...findKeys(table, names)];
  return [...new Set([...named, ...unnamedCandidates(benchmark)])].flatMap((key): AnswerWriter | [] => {
    const notation = notationOf(table, benchmark, options, key);
    const agrees = ({ position, answer }: BenchmarkRow): boolean => notation?.indexes[position] === answer;
    if (!notation || !(named.includes(key) ? mostly(rows, agrees) : rows.every(agrees))) return [];
    return (record, position, before, after) => {
      if (notation.indexes[position] !== before.answer) return record;
      return withCell(record, key, (cell) =>
        rewritten(cell, notation.by, options[position]!.keys, before, after),
      );
    };
  });
}
