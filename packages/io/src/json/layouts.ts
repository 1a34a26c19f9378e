import { isRecord, type Row } from '@floor/core';
import type { Members } from './parser.js';

/** A way of keeping a table in one object, other than as a list of rows. */
export interface ObjectLayout {
  /** How the rows were found, for the user. */
  description: string;
  detect(root: Row): boolean;
  rows(root: Members): Members[];
  /** Puts a changed row in the place of the one at a position. */
  put(root: Members, position: number, row: Members): void;
  /** The same object with only the rows at these positions. */
  select(root: Members, positions: readonly number[]): Members;
}

const mapValues = (map: Members, change: (value: unknown, key: string) => unknown): Members =>
  new Map([...map].map(([key, value]) => [key, change(value, key)]));

const firstKeys = (root: Members): string[] => [...(root.values().next().value as Members).keys()];

function pick(container: unknown, positions: readonly number[]): unknown {
  if (Array.isArray(container)) return positions.map((position) => container[position] as unknown);
  const entries = [...(container as Members)];
  return new Map(positions.map((position) => entries[position]!));
}

/** `{"columns": ["a"], "data": [[1], [2]]}`, from pandas' `orient="split"`. */
const split: ObjectLayout = {
  description: 'the names under "columns" and the lists under "data"',
  detect: ({ columns, data }) =>
    Array.isArray(columns) &&
    columns.every((name) => typeof name === 'string') &&
    new Set(columns).size === columns.length &&
    Array.isArray(data) &&
    data.every((cells) => Array.isArray(cells) && cells.length === columns.length),
  rows(root) {
    const columns = root.get('columns') as string[];
    const data = root.get('data') as unknown[][];
    return data.map((cells) => new Map(columns.map((name, index) => [name, cells[index]])));
  },
  put: (root, position, row) => ((root.get('data') as unknown[])[position] = [...row.values()]),
  select: (root, positions) =>
    mapValues(root, (value, key) =>
      ['data', 'index'].includes(key) && Array.isArray(value) ? pick(value, positions) : value,
    ),
};

/** `{"a": [1, 2], "b": [3, 4]}`, from `to_dict` of a Hugging Face data set. */
const columnLists: ObjectLayout = {
  description: 'one list for each column',
  detect(root) {
    const lists = Object.values(root);
    if (lists.length < 2 || !lists.every((list): list is unknown[] => Array.isArray(list))) return false;
    // If every list holds objects, they are splits such as "train" and "test".
    if (lists.every((list) => list.some(isRecord))) return false;
    return lists.every((list) => list.length === lists[0]!.length);
  },
  rows(root) {
    const [first] = root.values();
    return (first as unknown[]).map((_, index) => mapValues(root, (list) => (list as unknown[])[index]));
  },
  put: (root, position, row) =>
    root.forEach((list, column) => ((list as unknown[])[position] = row.get(column))),
  select: (root, positions) => mapValues(root, (list) => pick(list, positions)),
};

/** `{"a": {"0": 1, "1": 2}}`, which pandas' `to_json` writes unless told otherwise. */
const columnObjects: ObjectLayout = {
  description: 'one object for each column',
  detect(root) {
    const columns = Object.values(root);
    if (columns.length < 2 || !columns.every(isRecord)) return false;
    const index = Object.keys(columns[0]!);
    const hasIndex = (column: Row): boolean =>
      Object.keys(column).length === index.length && index.every((key) => Object.hasOwn(column, key));
    return index.length > 0 && index.every((key) => /^\d+$/.test(key)) && columns.every(hasIndex);
  },
  rows: (root) => firstKeys(root).map((key) => mapValues(root, (column) => (column as Members).get(key))),
  put(root, position, row) {
    const key = firstKeys(root)[position]!;
    root.forEach((cells, column) => (cells as Members).set(key, row.get(column)));
  },
  select(root, positions) {
    const keys = pick(firstKeys(root), positions) as string[];
    return mapValues(root, (column) => new Map(keys.map((key) => [key, (column as Members).get(key)])));
  },
};

const KEY = '_key';

/** `{"q1": {"a": 1}, "q2": {"a": 2}}`: rows under their ids. */
const keyedRows: ObjectLayout = {
  description: `one object for each row, with its key as the column "${KEY}"`,
  detect(root) {
    const rows = Object.values(root);
    if (rows.length < 2 || !rows.every(isRecord)) return false;
    const isShared = (key: string): boolean => rows.every((row) => Object.hasOwn(row, key));
    return Object.keys(rows[0]!).some(isShared) && !rows.some((row) => Object.hasOwn(row, KEY));
  },
  rows: (root) => [...root].map(([key, row]) => new Map([[KEY, key], ...(row as Members)])),
  put: (root, position, row) => root.set([...root.keys()][position]!, new Map([...row].slice(1))),
  select: (root, positions) => pick(root, positions) as Members,
};

export const OBJECT_LAYOUTS: readonly ObjectLayout[] = [split, columnLists, columnObjects, keyedRows];
