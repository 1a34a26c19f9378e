import { InputError } from '@floor/core';
import type { InputFile } from '../file.js';
import { hasSignature } from './ascii.js';

const UNPACK = 'Unpack it first.';
const EXPORT = 'Export it as CSV, JSON Lines or Parquet.';

/** Files that people take for tables: each signature, what it marks, and what to do. */
const FOREIGN: readonly (readonly [string, string, string])[] = [
  ['version https://git-lfs', 'a Git LFS pointer, not the data', 'Run `git lfs pull`.'],
  ['\xd0\xcf\x11\xe0', 'an xls workbook, or a workbook with a password', 'Save it as plain xlsx or CSV.'],
  ['\xff\xfe\0\0', 'UTF-32 text', 'Save it as UTF-8.'],
  ['\0\0\xfe\xff', 'UTF-32 text', 'Save it as UTF-8.'],
  ['PK\x03\x04', 'a zip archive', UNPACK],
  ['\x1f\x8b', 'a gzip file inside a gzip file', UNPACK],
  ['\x28\xb5\x2f\xfd', 'a zstd file inside a packed file', UNPACK],
  ['\xfd7zXZ', 'an xz file', UNPACK],
  ['BZh91AY', 'a bzip2 file', UNPACK],
  ['\x04\x22\x4d\x18', 'an LZ4 file', UNPACK],
  ['7z\xbc\xaf', 'a 7z archive', UNPACK],
  ['ARROW1\0', 'an Arrow file', EXPORT],
  ['\xff\xff\xff\xff', 'an Arrow stream', EXPORT],
  ['SQLite format 3', 'an SQLite database', EXPORT],
  ['\x80\x04\x95', 'a Python pickle', EXPORT],
  ['\x80\x05\x95', 'a Python pickle', EXPORT],
  ['%PDF-', 'a PDF document', EXPORT],
];

/** Names a known kind of file that is not text that Floor can read. */
export function refuseForeignFormat({ name, bytes }: InputFile): void {
  const known =
    hasSignature(bytes, 'ustar\0', 257) || hasSignature(bytes, 'ustar  \0', 257)
      ? (['', 'a tar archive', UNPACK] as const)
      : FOREIGN.find(([signature]) => hasSignature(bytes, signature));
  if (known)
    throw new InputError({
      code: 'unsupported_format',
      file: name,
      message: `This is ${known[1]}. ${known[2]}`,
    });
}
