import { sumOf } from '@floor/core';
import CRC32 from 'crc-32';
import PizZip from 'pizzip';
import { damaged, refuseFormat } from '../faults.js';
import type { InputFile } from '../file.js';
import { checkLimit } from '../limits.js';
import { hasSignature } from './ascii.js';
import { inflate, unzstd } from './gzip.js';

/** An entry as PizZip holds it. Its public methods would unpack with no size limit and no checksum. */
interface Packed {
  compressionMethod: string;
  compressedSize: number;
  uncompressedSize: number;
  crc32: number;
  getCompressedContent(): Uint8Array;
}

const DEFLATE = '\x08\0';
const ZSTD = '\x5d\0';

function unpackEntry(file: string, entry: Packed): Uint8Array {
  const [size, packed] = [entry.uncompressedSize >>> 0, entry.getCompressedContent()];
  checkLimit('unpackedBytes', size, file);
  const check = (found: number): void => {
    if (found > size) throw new Error('an entry is longer than it states');
  };
  let content: Uint8Array;
  if (entry.compressionMethod === DEFLATE) content = inflate(packed, check, true);
  else content = entry.compressionMethod === ZSTD ? unzstd(packed, check) : new Uint8Array(packed);
  if (content.length !== size || CRC32.buf(content) !== entry.crc32)
    throw new Error('a checksum does not match');
  return content;
}

/** PizZip looks for a ZIP64 directory only if the plain one's count is full, and not every writer fills it. */
function withFullCount(bytes: Uint8Array): Uint8Array {
  const end = bytes.length - 22;
  if (!hasSignature(bytes, 'PK\x06\x07', end - 20)) return bytes;
  return new Uint8Array(bytes).fill(0xff, end + 8, end + 12);
}

function listEntries({ name, bytes }: InputFile): [string, Packed][] {
  // PizZip lists an archive only if it has heard of every method in it.
  (PizZip as unknown as { compressions: Record<string, object> }).compressions.ZSTD = { magic: ZSTD };
  try {
    const files = Object.values(new PizZip(withFullCount(bytes)).files).filter(({ dir }) => !dir);
    return files.map((each) => [each.name, (each as unknown as { _data: Packed })._data]);
  } catch (error) {
    if (!/Encrypted|compression .* unknown/.test(String(error))) throw error;
    refuseFormat(name, 'An entry has a password, or is packed by a method other than deflate or zstd.');
  }
}

/**
 * The files of a zip archive by name, each unpacked when it is called for. Reads deflate, zstd and ZIP64.
 * Of entries with the same name the last one counts, as in an archive that was appended to.
 * @example readJson({ name: 'header.json', bytes: readZip(log).get('header.json')!() })
 */
export function readZip(file: InputFile): Map<string, () => Uint8Array> {
  checkLimit('fileBytes', file.bytes.length, file.name);
  const guarded = <Result>(read: () => Result): Result => {
    try {
      return read();
    } catch (error) {
      throw damaged(file.name, 'zip archive', error);
    }
  };
  const entries = guarded(() => listEntries(file));
  if (sumOf(entries, ([, entry]) => entry.compressedSize) > file.bytes.length)
    throw damaged(file.name, 'zip archive', 'its entries overlap');
  return new Map(entries.map(([name, entry]) => [name, () => guarded(() => unpackEntry(file.name, entry))]));
}
