import { quote, type Row, type Warning } from '@floor/core';
import { type FileMetaData, parquetMetadata, parquetRead, parquetSchema, type SchemaTree } from 'hyparquet';
import { damaged } from '../faults.js';
import type { InputFile, Reading } from '../file.js';
import { setKey } from '../record.js';
import { checkParquet } from './check.js';
import { CODECS } from './codecs.js';
import { plainValue, timeParsers, withFloats } from './values.js';

async function readColumn(file: ArrayBuffer, metadata: FileMetaData, type: SchemaTree): Promise<unknown[]> {
  let values: unknown[] = [];
  await parquetRead({
    file,
    metadata,
    columns: [type.element.name],
    compressors: CODECS,
    parsers: timeParsers(type),
    utf8: false,
    onComplete: (rows) => (values = rows.map((cells) => cells[0] as unknown)),
  });
  if (values.length !== Number(metadata.num_rows)) throw new Error('a column is incomplete');
  return values;
}

function roundingWarning(file: string, { element }: SchemaTree, values: unknown[]): Warning[] {
  const isRounded = (value: unknown): boolean =>
    typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
  if (element.converted_type !== 'DECIMAL' || !values.some(isRounded)) return [];
  const message = `The decimals in column ${quote(element.name)} of ${file} were rounded to 16 digits. If they are ids, store them as text.`;
  return [{ code: 'decimals_rounded', message }];
}

async function readColumns(input: InputFile): Promise<Reading> {
  const { name, bytes } = input;
  const file = bytes.slice().buffer;
  const metadata = parquetMetadata(file, { geoparquet: false });
  checkParquet(input, metadata);
  const types = parquetSchema(metadata).children;
  const columns = types.map(({ element }) => element.name);
  if (new Set(columns).size < columns.length) throw new Error('two columns have one name');
  if (columns.length === 0) throw new Error('it has no columns');

  const rows: Record<string, unknown>[] = [];
  const warnings: Warning[] = [];
  for (const type of types) {
    const place = { file: name, column: type.element.name };
    const values = await readColumn(file, metadata, type);
    values.forEach((value, index) => setKey((rows[index] ??= {}), place.column, plainValue(value, place)));
    warnings.push(...roundingWarning(name, type, values));
  }
  const verbatimRow = (row: Row): unknown =>
    new Map(types.map((type) => [type.element.name, withFloats(row[type.element.name], type)]));
  return {
    format: 'parquet',
    columns,
    rows,
    warnings,
    original: { verbatim: (positions) => positions.map((position) => verbatimRow(rows[position]!)) },
  };
}

export async function readParquet(file: InputFile): Promise<Reading> {
  try {
    return await readColumns(file);
  } catch (error) {
    throw damaged(file.name, 'Parquet file', error);
  }
}
