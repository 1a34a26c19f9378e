import { expandLiteral, compareText, isBlank, type Row, type Table, toNumber, isRecord } from '@floor/core';
import { cellAt, columnOf, messagesOf, mostly, sampleOf, spread, textOf } from './cells.js';
import type { Mapping } from './mapping.js';
import { cutOwnLetters, cutSomeLetters } from './own-letters.js';
import { promptCutter } from './prompt.js';

/** One row's options. A cell that cannot be read has none. */
export interface Options {
  texts: readonly string[];
  /** What the file calls each option: its letter, its label or its column. */
  keys?: readonly string[];
  /** The question, where the options were packed into it. */
  stem?: string;
  uncertain?: boolean;
  /** The options with their own letters, where those were cut off. */
  written?: readonly string[];
}

interface Layout {
  options: Options[];
  layout: string;
}

const NONE: Options = { texts: [] };
/** In fewer rows than this share, options that run A, B, C are chance, as in "A. Smith" and "B. Jones". */
const LEAST_LETTERED = 0.2;
const SEPARATORS = ['\n', '|', ';'];

/** Empty cells at the end are options that a row does not have. An empty one before others keeps its place. */
const optionTexts = (cells: readonly unknown[]): string[] =>
  cells.slice(0, cells.findLastIndex((cell) => !isBlank(cell)) + 1).map(textOf);

/** Orders the keys of an object of options: numbers by their size, and letters by the alphabet. */
export const byKeyOrder = (a: string, b: string): number =>
  (toNumber(a) ?? 0) - (toNumber(b) ?? 0) || compareText(a, b);

const keysOf = (labels: unknown): string[] | undefined =>
  Array.isArray(labels) ? labels.map(textOf) : undefined;

function fromList(list: readonly unknown[]): Options {
  const name = ['text', 'value', 'content'].find((each) =>
    list.every((item) => isRecord(item) && each in item),
  );
  if (name === undefined) return { texts: optionTexts(list) };
  const items = list as readonly Row[];
  const keys = items.map((item) => textOf(item.label ?? item.key));
  return { texts: optionTexts(items.map((item) => item[name])), keys };
}

function fromObject(object: Row): Options {
  if (Array.isArray(object.text)) return { texts: optionTexts(object.text), keys: keysOf(object.label) };
  const keys = Object.keys(object).filter((key) => object[key] !== null);
  if (!keys.every((key) => /^(?:\p{L}|\d+)$/u.test(key))) return NONE;
  keys.sort(byKeyOrder);
  return { texts: optionTexts(keys.map((key) => object[key])), keys };
}

/** How to cut the plain texts of a column: at markers, or else at a separator that most of them have. */
function cutterFor(sample: readonly string[]): (text: string) => Options {
  const atMarkers = promptCutter(sample);
  const isUsual = (candidate: string): boolean => mostly(sample, (text) => text.trim().includes(candidate));
  const separator = mostly(sample, atMarkers) ? undefined : SEPARATORS.find(isUsual);
  if (separator === undefined) return (text) => atMarkers(text) ?? NONE;
  return (text) => ({ texts: optionTexts(text.split(separator).map((option) => option.trim())) });
}

function fromColumns(table: Table, keys: readonly string[]): Layout {
  // An answer may name its column, but in a file with no header "2" is the second option, not column 2.
  const names = keys.some((key) => toNumber(key) !== undefined) ? undefined : keys;
  const textsOf = (row: Row): string[] => optionTexts(keys.map((key) => cellAt(row, key)));
  return {
    options: table.rows.map((row) => ({ texts: textsOf(row), keys: names })),
    layout: keys.join(', '),
  };
}

function fromOneColumn(table: Table, key: string): Layout {
  const expand = (cell: unknown): unknown => (messagesOf(cell) ? textOf(cell) : expandLiteral(cell));
  const cells = columnOf(table, key).cells.map(expand);
  const sample = sampleOf(cells);
  const cut = cutterFor(sample.filter((cell) => typeof cell === 'string'));
  const labelKey = key.endsWith('.text') ? key.replace(/text$/, 'label') : undefined;
  const options = cells.map((cell, position): Options => {
    if (typeof cell === 'string') return cut(cell);
    if (!Array.isArray(cell)) return isRecord(cell) ? fromObject(cell) : NONE;
    if (labelKey === undefined) return fromList(cell);
    return { texts: optionTexts(cell), keys: keysOf(expandLiteral(cellAt(table.rows[position]!, labelKey))) };
  });
  const isPacked = mostly(sample, (cell) => typeof cell === 'string');
  return { options, layout: `${key}, ${isPacked ? 'packed in one cell' : 'as a list'}` };
}

function withoutOwnLetters({ options, layout }: Layout): Layout {
  const sample = spread(options);
  const lettered = sample.filter(({ texts }) => cutOwnLetters(texts)).length;
  if (lettered < LEAST_LETTERED * sample.length) return { options, layout };
  const cut = (row: Options): Options => ({
    ...row,
    written: row.texts,
    ...(cutOwnLetters(row.texts) ?? (2 * lettered > sample.length && { texts: cutSomeLetters(row.texts) })),
  });
  return { options: options.map(cut), layout: `${layout}, without their own letters` };
}

/** Whether the right option has a column of its own, so that the options have no order. */
export const hasRightColumn = ({ choicesKey = [], answerKey = '' }: Mapping): boolean =>
  choicesKey.length > 1 && choicesKey.includes(answerKey);

/** The texts in a cell of right or wrong options, which may be a list of them. */
export const textsIn = (cell: unknown): unknown[] =>
  Array.isArray(cell) && !messagesOf(cell) ? cell : [cell];

function fromRightAndWrongs(table: Table, keys: readonly string[]): Layout {
  const columns = keys.map((key) => listCells(table, key));
  const textsAt = (row: number): string[] => optionTexts(columns.flatMap((cells) => textsIn(cells[row])));
  return {
    options: table.rows.map((_, row) => ({ texts: textsAt(row) })),
    layout: `${keys.join(', ')}, in no order`,
  };
}

/** A column's cells, as lists where it is a column of lists. Elsewhere an option such as "[1, 2]" stays a text. */
export function listCells(table: Table, key: string): readonly unknown[] {
  const { cells } = columnOf(table, key);
  return mostly(sampleOf(cells).map(expandLiteral), Array.isArray) ? cells.map(expandLiteral) : cells;
}

/** Every row's options, from several columns or from one, and their layout in words. */
export function readOptions(table: Table, mapping: Mapping): Layout {
  const keys = mapping.choicesKey!;
  if (hasRightColumn(mapping)) return fromRightAndWrongs(table, keys);
  const layout = keys.length > 1 ? fromColumns(table, keys) : fromOneColumn(table, keys[0]!);
  // Markers in packed options, as in "(A) A only (B) B only", are text: the options' own were cut already.
  return layout.options.some(({ stem }) => stem !== undefined) ? layout : withoutOwnLetters(layout);
}
