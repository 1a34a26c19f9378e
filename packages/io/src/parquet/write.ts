import { isRecord, toBoolean, toNumber, toText } from '@floor/core';
import { type FileMetaData, parquetSchema, type SchemaElement, type SchemaTree } from 'hyparquet';
import { parquetWriteBuffer, type ParquetWriteOptions } from 'hyparquet-writer';
import { cellsAt, type Edits } from '../file.js';
import { readColumn } from './column.js';
import { memberType, typeOfKey } from './values.js';

const asIs = <Value>(value: Value): Value => value;
const AS_STORED = {
  timestampFromMilliseconds: asIs,
  timestampFromMicroseconds: asIs,
  timestampFromNanoseconds: asIs,
  dateFromDays: asIs,
};

/** A decimal is read as its unscaled integer, which no float would hold exactly. */
const unscaled = (element: SchemaElement): SchemaElement =>
  element.converted_type === 'DECIMAL'
    ? { ...element, converted_type: undefined, logical_type: undefined }
    : element;

const NANOSECONDS = { type: 'TIMESTAMP', isAdjustedToUTC: false, unit: 'NANOS' } as const;
/** The writer has no INT96, the retired form of a time in nanoseconds. */
const withoutInt96 = (element: SchemaElement): SchemaElement =>
  element.type === 'INT96' ? { ...element, type: 'INT64', logical_type: NANOSECONDS } : element;

const bigEndian = (bytes: Uint8Array): bigint => bytes.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);

/** A value, from the file or from an edit, in the form that the writer takes for its type. */
function stored(value: unknown, type: SchemaTree): unknown {
  const { element, children } = type;
  if (value === null || value === undefined) return null;
  if (children.length > 0) {
    if (Array.isArray(value) || ArrayBuffer.isView(value))
      return Array.from(value as unknown[], (member) => stored(member, memberType(type)));
    if (!isRecord(value)) throw new Error(`${element.name} takes a list or a record`);
    return Object.fromEntries(
      Object.keys(value).map((key) => [key, stored(value[key], typeOfKey(type, key))]),
    );
  }
  if (element.converted_type === 'DECIMAL')
    return value instanceof Uint8Array
      ? BigInt.asIntN(8 * value.length, bigEndian(value))
      : BigInt(value as number);
  if (element.type === 'INT64' || element.type === 'INT96') return BigInt(value as number);
  if (element.type === 'BOOLEAN') return toBoolean(value);
  if (element.type?.endsWith('BYTE_ARRAY')) return element.converted_type === 'UTF8' ? toText(value) : value;
  return typeof value === 'string' ? toNumber(value) : value;
}

/** A Parquet file of these rows, with the source's schema and metadata, and so its Hugging Face features. */
export async function writeParquet(
  file: ArrayBuffer,
  metadata: FileMetaData,
  positions: readonly number[],
  edits: Edits,
): Promise<Uint8Array> {
  const physical = { ...metadata, schema: metadata.schema.map(unscaled) };
  const columnData = [];
  for (const type of parquetSchema(metadata).children) {
    const { name } = type.element;
    const values = await readColumn(file, physical, name, AS_STORED);
    const cells = cellsAt(name, positions, edits, (at) => values[at]);
    columnData.push({ name, data: cells.map((cell) => stored(cell, type)) });
  }
  // pandas notes there the length of its index, which no longer holds.
  const kvMetadata = metadata.key_value_metadata?.filter(({ key }) => key !== 'pandas');
  const schema = metadata.schema.map(withoutInt96) as ParquetWriteOptions['schema'];
  const settings = { schema, kvMetadata, statistics: false, rowGroupSize: 1000 };
  return new Uint8Array(parquetWriteBuffer({ columnData, ...settings }));
}
