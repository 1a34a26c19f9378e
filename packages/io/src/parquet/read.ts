import { quote, type Row, sumOf, type Warning } from '@floor/core';
import { parquetMetadata, parquetSchema, type SchemaTree } from 'hyparquet';
import { classNamesIn } from '../class-names.js';
import { damaged } from '../faults.js';
import type { InputFile, ParsedTable } from '../file.js';
import { checkLimit } from '../limits.js';
import { areMediaFields, holdsMedia, mediaWarning } from '../media.js';
import { setKey } from '../record.js';
import { plainValue } from '../typed-values.js';
import { checkParquet, checkSchema } from './check.js';
import { readColumn } from './column.js';
import { timeParsers, withFloats } from './values.js';

const isMedia = ({ children }: SchemaTree): boolean =>
  areMediaFields(children.map(({ element }) => element.name)) || children.some(isMedia);

const holdsBytes = ({ element, children }: SchemaTree): boolean =>
  (element.type === 'BYTE_ARRAY' && !element.converted_type && !element.logical_type) ||
  children.some(holdsBytes);

function roundingWarning(file: string, { element }: SchemaTree, values: unknown[]): Warning[] {
  const isRounded = (value: unknown): boolean =>
    typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
  if (element.converted_type !== 'DECIMAL' || !values.some(isRounded)) return [];
  const message = `The decimals in column ${quote(element.name)} of ${file} were rounded to 16 digits. If they are ids, store them as text.`;
  return [{ code: 'decimals_rounded', message }];
}

async function readColumns(input: InputFile, skipMedia: boolean): Promise<ParsedTable> {
  const { name, bytes } = input;
  const file = (bytes.length === bytes.buffer.byteLength ? bytes : bytes.slice()).buffer as ArrayBuffer;
  const metadata = parquetMetadata(file, { geoparquet: false });
  checkSchema(name, metadata);
  const types = parquetSchema(metadata).children;
  const columns = types.map(({ element }) => element.name);
  const media = skipMedia ? columns.filter((_, index) => isMedia(types[index]!)) : [];
  const sizes = checkParquet(input, metadata, media);
  const sizeOf = (some: SchemaTree[]): number => sumOf(some, ({ element }) => sizes.get(element.name) ?? 0);
  // Plain bytes may be pictures or text, which shows only once they are unpacked.
  checkLimit('unpackedBytes', sizeOf(types.filter((type) => !skipMedia || !holdsBytes(type))), name);
  checkLimit('columnarBytes', sizeOf(types), name);
  if (new Set(columns).size < columns.length) throw new Error('two columns have one name');
  if (columns.length === 0) throw new Error('it has no columns');

  const rows: Record<string, unknown>[] = [];
  const warnings: Warning[] = [];
  const read: SchemaTree[] = [];
  for (const type of types.filter(({ element }) => !media.includes(element.name))) {
    const place = { file: name, column: type.element.name };
    const values = await readColumn(file, metadata, place.column, timeParsers(type));
    if (skipMedia && values.some(holdsMedia)) {
      media.push(place.column);
      continue;
    }
    read.push(type);
    if (holdsBytes(type)) checkLimit('unpackedBytes', sizeOf(read), name);
    values.forEach((value, index) => setKey((rows[index] ??= {}), place.column, plainValue(value, place)));
    warnings.push(...roundingWarning(name, type, values));
  }
  const verbatimRow = (row: Row): unknown =>
    new Map(read.map((type) => [type.element.name, withFloats(row[type.element.name], type)]));
  return {
    format: 'parquet',
    columns: read.map(({ element }) => element.name),
    rows,
    warnings: [...warnings, ...mediaWarning(name, media)],
    classNames: classNamesIn(metadata.key_value_metadata?.find(({ key }) => key === 'huggingface')?.value),
    original: {
      verbatim: (positions) => positions.map((position) => verbatimRow(rows[position]!)),
      async pack(positions, edits) {
        checkLimit('columnarBytes', sumOf(checkParquet(input, metadata).values(), Number), name);
        return (await import('./write.js')).writeParquet(file, metadata, positions, edits);
      },
    },
  };
}

export async function readParquet(file: InputFile, skipMedia: boolean): Promise<ParsedTable> {
  try {
    return await readColumns(file, skipMedia);
  } catch (error) {
    throw damaged(file.name, 'Parquet file', error);
  }
}
