import {
  expandLiteral,
  isRecord,
  listSome,
  optionName,
  quote,
  type Table,
  tableOf,
  UNSPACED_SCRIPTS,
  type Warning,
} from '@floor/core';
import type { Benchmark, BenchmarkRow } from './benchmark.js';
import { cellAt, mostly, sampleOf, spread, textOf } from './cells.js';
import type { Mapping } from './mapping.js';
import { areBareMarkers } from './own-letters.js';

const TWO_WORDS = new RegExp(`\\p{L}\\S{0,20}\\s+\\S|\\s\\p{L}|[${UNSPACED_SCRIPTS}]{3}`, 'u');
const MOST_CATEGORIES = 20;

/** Whether a column's filled cells are running text, or more different words than a category would have. */
export function isProse(texts: readonly string[]): boolean {
  if (mostly(texts, (text) => TWO_WORDS.test(text.trim()))) return true;
  return new Set(texts).size > MOST_CATEGORIES && mostly(texts, (text) => /^[\p{L}\p{M}]+$/u.test(text));
}

export const holdsProse = ({ values }: { values: readonly unknown[] }): boolean =>
  isProse(sampleOf(values).map(textOf));

function listsLetters(cell: unknown): boolean {
  const list = expandLiteral(cell);
  return Array.isArray(list) && areBareMarkers(list.map(textOf));
}

function keysInUse(mapping: Mapping): string[] {
  const keys = Object.entries<unknown>(mapping).flatMap(([name, key]) => (name.endsWith('Key') && key) || []);
  const optionLabels = mapping.choicesKey?.map((key) => key.replace(/\.text$/, '.label')) ?? [];
  return [...keys.map(String), ...optionLabels];
}

/** The columns that play no role. Of an object that is partly read, these are its other keys. */
export function otherColumnsOf(
  table: Table,
  mapping: Mapping,
  rows: BenchmarkRow[],
): Benchmark['otherColumns'] {
  const used = keysInUse(mapping);
  const unused = (key: string): string[] => {
    if (used.includes(key)) return [];
    if (!used.some((each) => each.startsWith(`${key}.`))) return [key];
    const cells = spread(table.rows).map((row) => expandLiteral(cellAt(row, key)));
    return tableOf(cells.filter(isRecord)).columns.flatMap((inner) => unused(`${key}.${inner}`));
  };
  return table.columns.flatMap(unused).map((name) => ({
    name,
    values: rows.map(({ position }) => textOf(cellAt(table.rows[position]!, name))),
  }));
}

/** Names the text columns that were not read, since a cue in them would be missed. Grouping by one does not read it. */
export function unreadWarnings({ mapping, otherColumns, rows }: Omit<Benchmark, 'warnings'>): Warning[] {
  const { groupKey } = mapping;
  const onlyGroups =
    groupKey !== undefined && !keysInUse({ ...mapping, groupKey: undefined }).includes(groupKey);
  const group = onlyGroups ? [{ name: groupKey, values: rows.map((row) => row.group) }] : [];
  const names = [...group, ...otherColumns]
    .filter((column) => holdsProse(column) && !mostly(sampleOf(column.values), listsLetters))
    .map(({ name }) => quote(name));
  if (names.length === 0) return [];
  const subject = names.length === 1 ? 'This text column was' : 'These text columns were';
  const remedy = mapping.textKey
    ? `Add a column with ${optionName('textKey')}.`
    : `One column can be the question, and one its passage: see ${optionName('questionKey')} and ${optionName('passageKey')}.`;
  return [{ code: 'unread_columns', message: `${subject} not read: ${listSome(names, 50)}. ${remedy}` }];
}
