import type { Row } from '@floor/core';
import { parquetMetadata, parquetReadObjects, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { damaged } from '../faults.js';
import type { InputFile, Reading } from '../file.js';
import { checkLimit } from '../limits.js';
import { exactInteger, isRecord } from '../record.js';

function plainValue(value: unknown): unknown {
  if (typeof value === 'bigint') return exactInteger(value);
  if (value instanceof Date) return value.toISOString();
  if (Array.isArray(value)) return value.map(plainValue);
  if (!isRecord(value)) return value ?? null;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, plainValue(member)]));
}

export async function readParquet({ name, bytes }: InputFile): Promise<Reading> {
  try {
    const file = bytes.slice().buffer;
    const metadata = parquetMetadata(file);
    checkLimit('rows', Number(metadata.num_rows), name);
    const columns = parquetSchema(metadata).children.map(({ element }) => element.name);
    const rows = await parquetReadObjects({ file, metadata, compressors });
    return { format: 'parquet', columns, rows: rows.map((row) => plainValue(row) as Row), warnings: [] };
  } catch (error) {
    throw damaged(name, 'Parquet file', error);
  }
}
