import type { Compressors } from 'hyparquet';
import { decompressBrotli, decompressLz4, decompressLz4Raw, decompressZstd } from 'hyparquet-compressors';
import { gunzip } from '../bytes/gzip.js';

/** How pages are unpacked. Snappy is left to hyparquet, which checks its bounds. */
export const CODECS: Compressors = {
  GZIP: (bytes) => gunzip({ name: 'A Parquet page', bytes }),
  BROTLI: decompressBrotli,
  ZSTD: (bytes) => decompressZstd(bytes),
  LZ4: decompressLz4,
  // The decoder fails on the empty page that a column of nulls has.
  LZ4_RAW: (bytes, length) => (length === 0 ? new Uint8Array() : decompressLz4Raw(bytes, length)),
};
