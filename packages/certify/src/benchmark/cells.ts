import {
  expandLiteral,
  bigintAsText,
  findColumn,
  isBlank,
  requireColumn,
  type Row,
  type Table,
  toText,
  valueAt,
  isRecord,
} from '@floor/core';
import { Passage, readsAsEnglish, type TextRow } from '@floor/probes';

const SAMPLE_SIZE = 200;
const OPENS_OBJECT = /^\s*(?:\[\s*)?\{/;

/** The cells that hold each row's label or answer, which may come from a second file. */
export interface Column {
  file: string;
  /** Absent for a labels file. */
  key?: string;
  cells: readonly unknown[];
}

/** As `valueAt`, and also into an object that is spelt out in a cell. */
export function cellAt(row: Row, key: string): unknown {
  const value = valueAt(row, key);
  const dot = value === undefined ? key.indexOf('.') : -1;
  return dot < 0 ? value : valueAt(expandLiteral(valueAt(row, key.slice(0, dot))), key.slice(dot + 1));
}

export const columnOf = (table: Table, key: string): Column => ({
  file: table.file,
  key,
  cells: table.rows.map((row) => cellAt(row, key)),
});

/** Some values from all through a list. */
export function spread<Value>(values: readonly Value[], most = SAMPLE_SIZE): Value[] {
  const step = Math.ceil(values.length / most);
  return values.filter((_, index) => index % step === 0);
}

/** Some of a column's filled cells: enough to tell what kind of column it is. */
export const sampleOf = (cells: readonly unknown[]): unknown[] =>
  spread(cells.filter((cell) => !isBlank(cell)));

/** As `sampleOf`, without reading the whole column. */
export const sampleAt = (table: Table, key: string): unknown[] =>
  spread(table.rows)
    .map((row) => cellAt(row, key))
    .filter((cell) => !isBlank(cell));

export const mostly = <Value>(values: readonly Value[], test: (value: Value) => unknown): boolean =>
  2 * values.filter(test).length > values.length;

/** A column or a dotted path, in the table's spelling. */
export function findKey(table: Table, name: string): string | undefined {
  const column = findColumn(table, name);
  if (column !== undefined || !name.includes('.')) return column;
  return spread(table.rows).some((row) => cellAt(row, name) !== undefined) ? name : undefined;
}

export const requireKey = (table: Table, name: string, option: string): string =>
  findKey(table, name) ?? requireColumn(table, name, option);

/** Columns that have a role already. */
export type Taken = readonly (string | undefined)[];

/** Those of these names that the table has, in the order given, less those that are taken. */
export const findKeys = (table: Table, names: readonly string[], taken: Taken = []): string[] =>
  [...new Set(names.flatMap((name) => findKey(table, name) ?? []))].filter((key) => !taken.includes(key));

/** A column's name in lower case, with nothing between its words. */
export const squeezed = (column: string): string => column.toLowerCase().replace(/[\s_.()-]+/g, '');

function contentOf(message: unknown): string | undefined {
  if (!isRecord(message) || (message.role ?? message.from) === undefined) return undefined;
  const content = message.content ?? message.value;
  return Array.isArray(content)
    ? content.flatMap((part) => toText(valueAt(part, 'text')) ?? []).join('\n')
    : toText(content);
}

/** What each message of a chat says, or undefined if the cell is not a chat. */
export function messagesOf(cell: unknown): string[] | undefined {
  if (typeof cell === 'string' ? !OPENS_OBJECT.test(cell) : typeof cell !== 'object') return undefined;
  const value = expandLiteral(cell);
  const contents = (Array.isArray(value) ? value : [value]).map(contentOf);
  return contents.length > 0 && contents.every((content) => content !== undefined) ? contents : undefined;
}

export const joinMessages = (messages: readonly string[]): string => messages.join('\n\n');

/** A cell as text. A string is untouched, a missing cell is empty, a chat is its messages, and the rest is JSON. */
export function textOf(cell: unknown): string {
  const messages = messagesOf(cell);
  if (messages) return joinMessages(messages);
  if (typeof cell !== 'object' || cell === null) return toText(cell) ?? '';
  return JSON.stringify(cell, bigintAsText);
}

/** A cell that is a text or a chat, as text. */
export const promptOf = (cell: unknown): string | undefined =>
  typeof cell === 'string' || messagesOf(cell) ? textOf(cell) : undefined;

export function isEnglish(rows: readonly TextRow[]): boolean {
  const some = spread(rows, 10 * SAMPLE_SIZE).flatMap(({ texts, question = '' }) => [...texts, question]);
  return readsAsEnglish(some.map((text) => new Passage(text)));
}
