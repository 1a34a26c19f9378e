// What a card's config says of how its files are read: the options of the `datasets` library's loaders.
import { quote, refuse, type Row, toText } from '@floor/core';
import { type FileTable, writeRows } from '@floor/io';
import { type Card, type Config, listOf } from './card.js';

/** The settings that choose among a file's rows or columns, and so are part of a split's hash. */
const SELECTING = ['field', 'filters', 'columns'];
const FOLLOWED = [...SELECTING, 'column_names', 'names', 'sep', 'delimiter'];
/** These name the files, or set types, speed or what counts as missing. */
const OF_NO_EFFECT =
  /^(?:config_name|data_files|data_dir|default|description|version|features|chunksize|block_size|batch_size|use_threads|memory_map|engine|verbose|float_precision|keep_default_na|na_filter|drop_labels|drop_metadata)$/;
/** Other settings are followed at these values, which are how Floor reads anyway. */
const USUAL: Card = {
  encoding: /^utf-?8(?:-sig)?$/i,
  header: /^(?:0|infer)$/,
  quotechar: /^"$/,
  quoting: /^0$/,
  skiprows: /^0$/,
  skip_blank_lines: /^true$/,
  on_bad_lines: /^error$/,
};

function refuseSetting(file: string, key: string, value: unknown): never {
  const message = `Its card sets ${key} to ${quote(value)}, which Floor does not follow for this file. Load the split with the datasets library, and save it as Parquet.`;
  refuse('unsupported_setting', message, { file });
}

export const selectingSettings = (config: Config | undefined): Card =>
  Object.fromEntries(
    Object.entries(config ?? {}).filter(([key, value]) => SELECTING.includes(key) && value !== null),
  );

/** The names that a card gives the columns of files with no header. */
export function columnNamesOf(config: Config | undefined): string[] | undefined {
  const names = listOf(config?.column_names ?? config?.names).map(String);
  return names.length > 0 ? names : undefined;
}

/** Refuses a setting that would give other rows than those that were read. */
export function checkSettings(config: Config | undefined, table: FileTable): void {
  const { file, format, columns, rows } = table;
  const names = columnNamesOf(config);
  const isSheet = format.endsWith('sv');
  const fits = (key: string, value: unknown): boolean => {
    if (key === 'header' && names) return value === null || value === 'infer';
    if (value === null) return key !== 'header';
    if (key === 'field') return format === 'json';
    if (key === 'filters' || key === 'columns') return format === 'parquet';
    if (key === 'sep' || key === 'delimiter') {
      const [firstLine = ''] = writeRows(table, rows.length > 0 ? [0] : []).content.split('\n');
      const separator = toText(value) ?? '';
      const isFound =
        firstLine.split(separator).length >= columns.length &&
        !columns.some((column) => column.includes(separator));
      return isSheet && /^[,;|\t]$/.test(separator) && isFound;
    }
    if (FOLLOWED.includes(key)) return isSheet && names?.length === columns.length;
    return OF_NO_EFFECT.test(key) || (USUAL[key] instanceof RegExp && USUAL[key].test(toText(value) ?? ''));
  };
  for (const [key, value] of Object.entries(config ?? {}))
    if (!fits(key, value)) refuseSetting(file, key, value);
}

/** Texts compare by the same operators. */
type Test = (cell: number, value: unknown) => boolean;

const TESTS = new Map<unknown, Test>([
  ['=', (cell, value) => cell === value],
  ['==', (cell, value) => cell === value],
  ['!=', (cell, value) => cell !== value],
  ['<', (cell, value) => cell < (value as number)],
  ['<=', (cell, value) => cell <= (value as number)],
  ['>', (cell, value) => cell > (value as number)],
  ['>=', (cell, value) => cell >= (value as number)],
  ['in', (cell, value) => listOf(value).includes(cell)],
  ['not in', (cell, value) => !listOf(value).includes(cell)],
]);

/** The positions of the rows that pass a card's `filters`: any of several lists of tests, as in PyArrow. */
export function filtered({ filters }: Config, { file, columns, rows }: FileTable): number[] {
  const given = listOf(filters);
  const alternatives = Array.isArray(listOf(given[0])[0]) ? given : [given];
  const passes = (row: Row, term: unknown): boolean => {
    const [column, operator, value] = listOf(term);
    const [test, cell] = [TESTS.get(operator), row[String(column)] ?? null];
    const isComparable = cell === null || listOf(value).every((each) => typeof each === typeof cell);
    if (!test || !columns.includes(String(column)) || !isComparable) refuseSetting(file, 'filters', filters);
    return cell === null ? operator === 'not in' : test(cell as number, value);
  };
  return [...rows.keys()].filter((at) =>
    alternatives.some((terms) => listOf(terms).every((term) => passes(rows[at]!, term))),
  );
}
