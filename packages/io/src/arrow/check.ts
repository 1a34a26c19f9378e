import { sumOf } from '@floor/core';
import { type Column, type Table, Type } from '@uwdata/flechette';
import { checkLimit } from '../limits.js';

/** A run of a column's values as the decoder lays it over the file, which it does not check. */
interface Batch {
  length: number;
  type: { typeId: number; stride?: number };
  offsets?: ArrayLike<number | bigint>;
  values?: Uint8Array;
  children?: Batch[];
}

const batchesOf = ({ data }: Column<unknown>): Batch[] => data as unknown as Batch[];

/** The values in a batch, those of its children included. Throws if it states more than it holds. */
function countValues({ length, type, offsets, values, children = [] }: Batch): number {
  if (!(length >= 0)) throw new Error('a column has an impossible length');
  let needed = type.typeId === Type.Bool ? length / 8 : offsets ? 0 : length * (type.stride ?? 1);
  for (let at = 0; offsets && length > 0 && at <= length; at++) {
    if (!(offsets[at]! >= needed)) throw new Error('its offsets are out of order');
    needed = Number(offsets[at]);
  }
  const holders = type.typeId === Type.RunEndEncoded ? [] : [...children, ...(values ? [values] : [])];
  if (holders.some((holder) => holder.length < needed)) throw new Error('a column is incomplete');
  return length + sumOf(children, countValues);
}

const countBytes = ({ values, children = [] }: Batch): number =>
  (values?.byteLength ?? 0) + sumOf(children, countBytes);

export const sizeOf = (column: Column<unknown>): number => sumOf(batchesOf(column), countBytes);

/** Checks a file's shape, and these of its columns, against the limits and its buffers, before any value is built. */
export function checkArrow(file: string, { schema, children, numRows }: Table, columns = children): void {
  const names = new Set(schema.fields.map(({ name }) => name));
  if (names.size === 0) throw new Error('it has no columns');
  if (names.size < schema.fields.length) throw new Error('two columns have one name');
  checkLimit('rows', numRows, file);
  checkLimit('columns', names.size, file);
  if (children.some(({ length }) => length !== numRows)) throw new Error('its row counts disagree');
  checkLimit('values', sumOf(columns.flatMap(batchesOf), countValues), file);
}
