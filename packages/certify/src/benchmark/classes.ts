import {
  compareText,
  countOf,
  isBlank,
  listSome,
  optionName,
  present,
  quote,
  refuse,
  toBoolean,
  toNumber,
  toText,
  type Warning,
  warningsFrom,
} from '@floor/core';
import type { Column } from './cells.js';

/** The most classes that a labelled set may have. */
const MAX_CLASSES = 200;
const MOST_FRACTIONAL_CLASSES = 3;
const FULL_WIDTH = /[０-９]/g;
const MISSING_WORD = /^(?:#?n\/?a|nan|null|none|-?inf(?:inity)?|#[a-z/0]+[!?])$/;

export interface Classes {
  /** In an order that depends on the labels alone. Of two, the second is the positive one. */
  names: string[];
  /** Each row's class, or -1 where it has no label. */
  indexes: number[];
  warnings: Warning[];
}

/** The same for every spelling of one label: `1`, `"1.0"`; `true`, `"TRUE"`. */
export function canonicalLabel(cell: unknown): string | undefined {
  const text = isBlank(cell) ? undefined : toText(cell)?.trim();
  if (text === undefined) return undefined;
  const number = toNumber(text.replace(FULL_WIDTH, (digit) => digit.normalize('NFKC')));
  return number !== undefined && Math.abs(number) <= Number.MAX_SAFE_INTEGER
    ? String(number)
    : text.toLowerCase().normalize('NFC');
}

const isNumeric = (key: string): boolean => toNumber(key) !== undefined;
const isPlain = (key: string): boolean => isNumeric(key) || key === 'true' || key === 'false';

/** Why these distinct labels are not classes, if they are not. */
export function whyNotClasses(keys: readonly string[], rows: number): string | false {
  const values = `${countOf(keys.length, 'different value')} (${listSome(keys.map(quote))})`;
  if (keys.length > MOST_FRACTIONAL_CLASSES && keys.some((key) => !Number.isInteger(toNumber(key) ?? 0)))
    return `These are scores, not classes: ${values}. Turn them into classes first, or name another column.`;
  if (keys.length > MAX_CLASSES) return `These are not classes: ${values}, and the limit is ${MAX_CLASSES}.`;
  return keys.length > 10 && 2 * keys.length > rows && `These are not classes: ${values} in ${rows} rows.`;
}

/** Labels that stand for "no label": NA among numbers, Hugging Face's -1 among 0, 1, 2…, and SNLI's dash. */
function placeholdersAmong(keys: readonly string[]): string[] {
  const real = keys.filter((key) => !MISSING_WORD.test(key));
  const counted = real.filter((key) => key !== '-1');
  const areCounted =
    ['0', '1', '2'].every((key) => keys.includes(key)) && counted.every((key) => /^\d+$/.test(key));
  const words = real.length > 0 && real.every(isPlain) ? keys.filter((key) => MISSING_WORD.test(key)) : [];
  return present([...words, areCounted && '-1', keys.length > 2 && !keys.includes('+') && '-']);
}

function positiveLast(keys: string[], positive: string, { file, key: column }: Column): string[] {
  const [option, listed] = ['positiveLabel', listSome(keys.map(quote))];
  const bad = (problem: string): never =>
    refuse('bad_positive_label', `${optionName(option)} ${problem}`, { file, column, option });
  if (keys.length !== 2) bad(`needs two classes, and there are ${keys.length}: ${listed}.`);
  const wanted = canonicalLabel(positive);
  const key =
    keys.find((each) => each === wanted) ??
    keys.find((each) => toBoolean(each) !== undefined && toBoolean(each) === toBoolean(wanted)) ??
    bad(`is ${quote(positive)}, but the labels are ${listed}.`);
  return [...keys.filter((each) => each !== key), key];
}

/** Sorts a column's labels into classes. Where they are options' texts, "None" and -1 are classes like any other. */
export function readClasses(column: Column, positiveLabel?: string, { areOptions = false } = {}): Classes {
  const keyOf = new Map([...new Set(column.cells)].map((cell) => [cell, canonicalLabel(cell)]));
  const distinct = (): string[] => [...new Set(keyOf.values())].filter((key) => key !== undefined);
  const rename = (renamed: (key: string) => string | undefined): void => {
    for (const [cell, key] of keyOf) if (key !== undefined) keyOf.set(cell, renamed(key));
  };

  const placeholders = areOptions ? [] : placeholdersAmong(distinct());
  rename((key) => (placeholders.includes(key) ? undefined : key));
  const isMixedBoolean = distinct().length > 2 && distinct().every((key) => toBoolean(key) !== undefined);
  if (isMixedBoolean) rename((key) => String(toBoolean(key)));

  let keys = distinct();
  const problem = !areOptions && whyNotClasses(keys, column.cells.length);
  if (problem) refuse('not_classes', problem, { file: column.file, column: column.key, option: 'labelKey' });
  keys.sort(keys.every(isNumeric) ? (a, b) => toNumber(a)! - toNumber(b)! || compareText(a, b) : compareText);
  if (positiveLabel !== undefined && keys.length > 1) keys = positiveLast(keys, positiveLabel, column);

  const spellings = new Map(keys.map((key) => [key, new Set<string>()]));
  for (const [cell, key] of keyOf) if (key !== undefined) spellings.get(key)!.add(toText(cell)!.trim());
  const spelt = keys.map((key) => [...spellings.get(key)!].sort(compareText));

  const merged = spelt.filter((each, at) => each.length > 1 && (isMixedBoolean || !isPlain(keys[at]!)));
  const groups = listSome(merged.map((each) => each.map(quote).join(' = ')));
  const warnings = warningsFrom({
    merged_labels: groups && `Labels spelt in several ways are read as one: ${groups}.`,
    negative_label:
      keys.length > 2 &&
      keys[0] === '-1' &&
      'The label -1 is read as a class. If it means "no label", as on Hugging Face, remove those rows.',
  });

  const indexOf = new Map(keys.map((key, index) => [key, index]));
  return {
    names: keys.map((key, at) => (isPlain(key) ? key : spelt[at]!.at(-1)!)),
    indexes: column.cells.map((cell) => indexOf.get(keyOf.get(cell) ?? '') ?? -1),
    warnings,
  };
}
