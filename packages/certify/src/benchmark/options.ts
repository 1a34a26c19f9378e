import { compareText, isBlank, type Row, type Table, toNumber } from '@floor/core';
import { cellAt, columnOf, isRecord, mostly, sampleOf, textOf } from './cells.js';
import { expandLiteral } from './literal.js';
import { unpack } from './packed.js';

/** One row's options. A cell that cannot be read has none. */
export interface Options {
  texts: readonly string[];
  /** What the file calls each option: its letter, its label or its column. */
  keys?: readonly string[];
  /** The question, where the options were packed into it. */
  stem?: string;
  uncertain?: boolean;
}

const NONE: Options = { texts: [] };
const SEPARATORS = ['\n', '|', ';'];

/** Empty cells at the end are options that a row does not have. An empty one before others keeps its place. */
function optionTexts(cells: readonly unknown[]): string[] {
  return cells.slice(0, cells.findLastIndex((cell) => !isBlank(cell)) + 1).map(textOf);
}

const keysOf = (labels: unknown): string[] | undefined =>
  Array.isArray(labels) ? labels.map(textOf) : undefined;

function fromList(list: readonly unknown[]): Options {
  if (!list.every((item): item is Row => isRecord(item) && 'text' in item))
    return { texts: optionTexts(list) };
  return {
    texts: optionTexts(list.map((item) => item.text)),
    keys: list.map((item) => textOf(item.label ?? item.key)),
  };
}

function fromObject(object: Row): Options {
  if (Array.isArray(object.text)) return { texts: optionTexts(object.text), keys: keysOf(object.label) };
  const keys = Object.keys(object).filter((key) => object[key] !== null);
  if (!keys.every((key) => /^(?:\p{L}|\d+)$/u.test(key))) return NONE;
  keys.sort((a, b) => (toNumber(a) ?? 0) - (toNumber(b) ?? 0) || compareText(a, b));
  return { texts: optionTexts(keys.map((key) => object[key])), keys };
}

/** How to cut the plain texts of a column: at markers, or else at a separator that most of them have. */
function cutterFor(sample: readonly string[]): (text: string) => Options {
  const separator = mostly(sample, (text) => unpack(text) !== undefined)
    ? undefined
    : SEPARATORS.find((candidate) => mostly(sample, (text) => text.trim().includes(candidate)));
  if (separator === undefined) return (text) => unpack(text) ?? NONE;
  return (text) => ({ texts: optionTexts(text.split(separator).map((option) => option.trim())) });
}

/** Every row's options, from several columns or from one, and their layout in words. */
export function readOptions(table: Table, keys: readonly string[]): { options: Options[]; layout: string } {
  if (keys.length > 1) {
    // An answer may name its column, but in a file with no header "2" is the second option, not column 2.
    const names = keys.some((key) => toNumber(key) !== undefined) ? undefined : keys;
    const options = table.rows.map((row) => ({
      texts: optionTexts(keys.map((key) => cellAt(row, key))),
      keys: names,
    }));
    return { options, layout: keys.join(', ') };
  }

  const key = keys[0]!;
  const cells = columnOf(table, key).cells.map(expandLiteral);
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
