import {
  type DateOrder,
  type FaultList,
  findColumn,
  isBlank,
  quote,
  type Row,
  type Table,
  toNumber,
  type Timestamp,
  toText,
  toTimestamp,
  valueAt,
} from '@floor/core';

export const hasColumns = (table: Table, ...names: string[]): boolean =>
  names.every((name) => findColumn(table, name) !== undefined);

/** A list or an object, also where a CSV cell holds it as JSON. Anything else comes back as it is. */
export function unpack(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value.replaceAll("'", value.includes('"') ? "'" : '"'));
  } catch {
    return value;
  }
}

/** A score as a list of axes. One axis that is not a number fails the whole score. */
export function axesOf(value: unknown): number[] | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? [value] : undefined;
  const unpacked = unpack(value);
  const parts = typeof unpacked === 'object' && unpacked !== null ? Object.values(unpacked) : [unpacked];
  const axes = parts.map(toNumber);
  return axes.length > 0 && axes.every((axis) => axis !== undefined) ? axes : undefined;
}

/** A text less the differences that pasting makes: kinds of space, and forms of one letter. @internal */
export const plainText = (text: string): string =>
  text.replace(/\s+/g, ' ').replace(/[！-～]/g, (wide) => wide.normalize('NFKC'));

/** The length of an answer, in code points. @internal */
export const lengthOf = (answer: unknown): number | undefined =>
  typeof answer === 'string' ? answer.replace(/[\uD800-\uDBFF][\uDC00-\uDFFF]/g, ' ').length : undefined;

/** One row of a table, with the means to say what is wrong with it. @internal */
export class TableRecord {
  constructor(
    readonly row: number,
    private readonly cells: Row,
    private readonly shared: { table: Table; faults: FaultList; columns: Map<string, string | null> },
  ) {}

  value(name: string | undefined): unknown {
    if (name === undefined) return undefined;
    const { table, columns } = this.shared;
    let column = columns.get(name);
    if (column === undefined) columns.set(name, (column = findColumn(table, name) ?? null));
    return column === null ? undefined : valueAt(this.cells, column);
  }

  /** A name or an id, so that spacing and the encoding of accents do not split one into two. */
  text(name: string | undefined): string | undefined {
    const value = this.value(name);
    return isBlank(value) ? undefined : toText(value)?.trim().normalize();
  }

  /** A name or an id that every row must have. */
  required(name: string): string {
    return this.require(name).label(name) ?? '';
  }

  /** The meaning of a cell that must be blank or one of a few words. */
  choice<Meaning>(name: string, meanings: ReadonlyMap<string, Meaning>): Meaning | undefined {
    const value = this.value(name);
    if (isBlank(value)) return undefined;
    const word = toText(value)?.trim().toLowerCase() ?? '';
    if (!meanings.has(word)) this.reject(name, `one of ${[...meanings.keys()].join(', ')}`);
    return meanings.get(word);
  }

  /** A blank cell is undefined; one that cannot be converted is that and a fault too. */
  read<Value>(
    column: string | undefined,
    expected: string,
    convert: (value: unknown) => Value | undefined,
    kind = 'value',
  ): Value | undefined {
    const value = this.value(column);
    const converted = isBlank(value) ? undefined : convert(value);
    if (converted === undefined && !isBlank(value))
      this.fault(`bad_${kind}`, column, `The ${kind} cannot be read.`, expected);
    return converted;
  }

  /** Records a fault if the column is blank. */
  require(column: string): this {
    if (isBlank(this.value(column))) this.fault('missing_value', column, 'The value is missing.');
    return this;
  }

  label(column: string | undefined): string | undefined {
    return this.read(column, 'text or a number', () => this.text(column));
  }

  number(column: string | undefined, expected: string, accept: (n: number) => boolean): number | undefined {
    return this.read(column, expected, (cell) => [toNumber(cell)].find((n) => n !== undefined && accept(n)));
  }

  timestamp(column: string | undefined, order?: DateOrder): Timestamp | undefined {
    const expected = 'a date or timestamp, such as 2025-03-01T09:30:00Z, or an epoch number';
    return this.read(column, expected, (value) => toTimestamp(value, order), 'date');
  }

  reject(column: string, expected: string, found?: unknown): void {
    this.fault('bad_value', column, 'This value cannot be used.', expected, found);
  }

  fault(code: string, column: string | undefined, message: string, expected?: string, cell?: unknown): void {
    const [{ table, faults }, value] = [this.shared, cell ?? this.value(column)];
    const found = expected && (isBlank(value) ? 'nothing' : quote(value));
    faults.add({ code, file: table.file, row: this.row, column, message, expected, found });
  }
}

/** @internal */
export function recordsOf(table: Table, faults: FaultList): TableRecord[] {
  const shared = { table, faults, columns: new Map<string, string | null>() };
  return table.rows.map((cells, index) => new TableRecord(index + 1, cells, shared));
}
