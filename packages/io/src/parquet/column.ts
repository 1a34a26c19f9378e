import { type Compressors, type FileMetaData, type ParquetParsers, parquetRead } from 'hyparquet';
import { decompressBrotli, decompressLz4, decompressLz4Raw, decompressZstd } from 'hyparquet-compressors';
import { gunzip } from '../bytes/gzip.js';

/** How pages are unpacked. Snappy is left to hyparquet, which checks its bounds. */
const compressors: Compressors = {
  GZIP: (bytes) => gunzip({ name: 'A Parquet page', bytes }),
  BROTLI: decompressBrotli,
  ZSTD: (bytes) => decompressZstd(bytes),
  LZ4: decompressLz4,
  // The decoder fails on the empty page that a column of nulls has.
  LZ4_RAW: (bytes, length) => (length === 0 ? new Uint8Array() : decompressLz4Raw(bytes, length)),
};

export async function readColumn(
  file: ArrayBuffer,
  metadata: FileMetaData,
  name: string,
  parsers: Partial<ParquetParsers>,
): Promise<unknown[]> {
  let values: unknown[] = [];
  const onComplete = (rows: unknown[][]): unknown => (values = rows.map((cells) => cells[0]));
  await parquetRead({ file, metadata, columns: [name], compressors, parsers, utf8: false, onComplete });
  if (values.length !== Number(metadata.num_rows)) throw new Error('a column is incomplete');
  return values;
}
