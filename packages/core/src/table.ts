import { type Fault, InputError, quote, refuse } from './input-error.js';
import { listSome } from './text.js';

/** One record. Cells of a CSV file are strings; other formats keep their own types. */
export type Row = Readonly<Record<string, unknown>>;

/** Whether a value is an object with named members, as opposed to a list or a single value. @internal */
export const isRecord = (value: unknown): value is Row =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The records of one file. */
export interface Table {
  /** The name that messages give the file. */
  readonly file: string;
  /** Every top-level key, in order of first appearance. */
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
  /** By column, the names that its numbers from 0 stand for, as in a Hugging Face ClassLabel. */
  readonly classNames?: Readonly<Record<string, readonly string[]>>;
}

/**
 * A table of records that are already in memory.
 *
 * @example
 * tableOf([{ a: 1 }, { b: 2 }]).columns; // ['a', 'b']
 */
export function tableOf(rows: readonly object[], file = 'rows'): Table {
  const columns = new Set<string>();
  for (const row of rows) for (const key of Object.keys(row)) columns.add(key);
  return { file, columns: [...columns], rows: rows as readonly Row[] };
}

/** A table with each cell changed. @internal */
export function withCells<Given extends Table>(table: Given, change: (cell: unknown) => unknown): Given {
  const changed = (row: Row): Row =>
    Object.fromEntries(Object.entries(row).map(([key, cell]) => [key, change(cell)]));
  return { ...table, rows: table.rows.map(changed) };
}

/** What every job takes: plain records, a table, or several tables. */
export type Records = readonly object[] | Table | readonly Table[];

function isTable(value: unknown): value is Table {
  const { file, columns, rows } = (value ?? {}) as Partial<Table>;
  return typeof file === 'string' && Array.isArray(columns) && Array.isArray(rows);
}

/** A job's input as tables. Anything but records or tables is an InputError. @internal */
export function tablesOf(input: Records): Table[] {
  const members: unknown[] = [input].flat();
  if (members.length > 0 && members.every(isTable)) return members;
  const odd = members.findIndex((row) => !isRecord(row));
  if (Array.isArray(input) && odd < 0) return [tableOf(members as object[])];
  refuse('not_records', 'The input must be an array of records, each an object, or a table.', {
    row: Array.isArray(input) ? odd + 1 : undefined,
    found: quote(members[Math.max(0, odd)]),
  });
}

/** A list's own `length` is not one of its members. */
const has = (container: object, key: string): boolean =>
  Object.hasOwn(container, key) && !(key === 'length' && Array.isArray(container));

/**
 * The value under a key or a dotted path. A path through a list, like `choices.text`, gives a list;
 * a number in the path, like `choices.0`, takes one member. @internal
 */
export function valueAt(record: unknown, path: string): unknown {
  if (typeof record !== 'object' || record === null) return undefined;
  if (has(record, path)) return (record as Row)[path];
  for (let dot = path.indexOf('.'); dot > 0; dot = path.indexOf('.', dot + 1)) {
    const head = path.slice(0, dot);
    const value = has(record, head) ? valueAt((record as Row)[head], path.slice(dot + 1)) : undefined;
    if (value !== undefined) return value;
  }
  if (!Array.isArray(record)) return undefined;
  const values = record.map((element) => valueAt(element, path));
  return values.some((value) => value !== undefined) ? values : undefined;
}

const looseName = (name: string): string =>
  name
    .normalize('NFC')
    .toLowerCase()
    .replace(/^#|[\s_-]+/g, '');

/**
 * The first of these names or dotted paths that the table has, in the table's spelling.
 * Case, spaces, `_`, `-` and a leading `#` may differ, as long as only one column fits. @internal
 */
export function findColumn(table: Table, ...names: readonly string[]): string | undefined {
  for (const name of names) {
    if (table.columns.includes(name)) return name;
    const wanted = looseName(name);
    const alike = table.columns.filter((column) => looseName(column) === wanted);
    if (alike.length === 1) return alike[0];
    const isPath = table.columns.some((column) => name.startsWith(`${column}.`));
    if (isPath && table.rows.some((row) => valueAt(row, name) !== undefined)) return name;
  }
  return undefined;
}

/**
 * The fault of a column that is not there, for a reader that gathers its faults. `option` names another.
 * @internal
 */
export function missingColumn({ file, columns }: Table, name: string, option?: string): Fault {
  const others =
    columns.length > 0 ? `The columns are ${listSome(columns.map(quote), 20)}.` : 'The file has none.';
  return { code: 'missing_column', file, message: `There is no column ${quote(name)}. ${others}`, option };
}

/**
 * As `findColumn`, for a name that must be there. `option` is the key that names another.
 * @internal
 */
export function requireColumn(table: Table, name: string, option?: string): string {
  const column = findColumn(table, name);
  if (column !== undefined) return column;
  throw new InputError(missingColumn(table, name, option));
}
