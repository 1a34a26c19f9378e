import { expandLiteral, isBlank, isRecord, type Records } from '@floor/core';
import type { Benchmark } from '../benchmark/benchmark.js';
import { cellAt, columnOf, requireKey, textOf } from '../benchmark/cells.js';
import { freeColumns } from '../benchmark/free-form.js';
import { findOwnIds } from '../benchmark/ids.js';
import type { Mapping } from '../benchmark/mapping.js';
import { oneTable } from '../benchmark/read.js';
import { hasOptions } from '../benchmark/recognise.js';
import { describedBy } from '../benchmark/shapes.js';

/** Questions whose answers are free text or code. */
export interface AnswerSet {
  file: string;
  described: Benchmark['described'];
  idColumn: string | null;
  rows: { position: number; id: string; question: string; passage: string; answers: string[] }[];
}

/** The accepted answers in a cell: a list, SQuAD's and TriviaQA's objects, or what follows a worked solution's `####`. */
function answersIn(cell: unknown): string[] {
  const value = expandLiteral(cell);
  if (Array.isArray(value)) return [...new Set(value.flatMap(answersIn))];
  if (isRecord(value)) return answersIn(['value', 'text', 'aliases', 'spans'].map((key) => value[key]));
  const text = isBlank(cell) ? '' : textOf(cell);
  return text ? [/(?:^|\s)#### *([^\s#][^\n#]*)$/.exec(text)?.[1] ?? text] : [];
}

/** A prompt may hold its passage too, before "Question:", or in long lines before a last one that asks. */
function splitPrompt(prompt: string): [passage: string, question: string] {
  const marked = [...prompt.matchAll(/\s(?:Question|Q) ?:/g)].at(-1)?.index;
  const asks = prompt.lastIndexOf('\n', Math.max(0, prompt.search(/[?？][^?？]*$/)));
  const cut = marked ?? (asks >= 200 ? asks : 0);
  return [prompt.slice(0, cut), prompt.slice(cut)];
}

/**
 * Reads a table of questions with free answers, or gives undefined if its answers are classes or options. A training
 * split is read `like` its tested one.
 *
 * @example
 * readAnswerSet(records)?.rows[0]; // { position: 0, id: '0', question: '2 + 3?', passage: '', answers: ['5'] }
 */
export function readAnswerSet(
  records: Records,
  mapping: Mapping = {},
  like?: AnswerSet,
): AnswerSet | undefined {
  const table = oneTable(records);
  const keys = like
    ? Object.fromEntries(like.described.map(([role, key]) => [role, requireKey(table, key, 'train')]))
    : freeColumns(table, mapping);
  if (!keys || (!like && hasOptions(table, mapping))) return undefined;
  const { idKey } = mapping;
  const column =
    like || idKey === undefined || idKey === 'none' ? undefined : requireKey(table, idKey, 'idKey');
  const own = (): Benchmark['ownIds'] => (idKey === 'none' ? undefined : findOwnIds(table));
  const ids = column === undefined ? own() : { column, values: columnOf(table, column).cells.map(textOf) };
  const rows = table.rows.map((record, position) => {
    const text = (key: string | undefined): string => (key === undefined ? '' : textOf(cellAt(record, key)));
    const [within, question] = splitPrompt(text(keys.question));
    const [id, passage] = [ids?.values[position] ?? String(position), text(keys.passage) + within];
    return { position, id, question, passage, answers: answersIn(cellAt(record, keys.answer)) };
  });
  return { file: table.file, described: describedBy(keys), idColumn: ids?.column ?? null, rows };
}
