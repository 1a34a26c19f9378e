import { InputError, quote } from '@floor/core';
import { Inflate } from 'fflate';
import { Decompress } from 'fzstd';
import { damaged } from '../faults.js';
import type { InputFile } from '../file.js';
import { checkLimit } from '../limits.js';
import { hasSignature } from './ascii.js';
import { Collector, feed } from './collector.js';
import { crc32 } from './crc32.js';
import { decode } from './text.js';
import { readDirectory, type ZipEntry } from './zip-directory.js';

const STORED = 0;
const DEFLATE = 8;
const ZSTD = 93;

/** Whether a file is a zip archive, as Inspect's logs and xlsx workbooks are. */
export function isZip({ bytes }: InputFile): boolean {
  return hasSignature(bytes, 'PK\x03\x04') || hasSignature(bytes, 'PK\x05\x06');
}

function unpackEntry(file: string, entry: ZipEntry): Uint8Array {
  const { method, packed, size } = entry;
  checkLimit('unpackedBytes', size, file);
  if (entry.encrypted || ![STORED, DEFLATE, ZSTD].includes(method)) {
    const how = entry.encrypted ? 'has a password' : `is packed by method ${method}`;
    const message = `The entry ${quote(decode(entry.name))} ${how}, and cannot be read.`;
    throw new InputError({ code: 'unsupported_format', file, message });
  }
  const collector = new Collector(file);
  const add = (piece: Uint8Array): void => {
    collector.add(piece);
    if (collector.size > size) throw new Error('an entry is longer than it states');
  };
  if (method === STORED) add(packed);
  else feed(method === DEFLATE ? new Inflate(add) : new Decompress(add), packed);
  const content = collector.join();
  if (content.length !== size || crc32(content) !== entry.crc) throw new Error('a checksum does not match');
  return content;
}

/**
 * The files of a zip archive by name, each unpacked when it is called for. Reads deflate, zstd and ZIP64.
 * Of entries with the same name the last one counts, as in an archive that was appended to.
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
  const files = new Map<string, () => Uint8Array>();
  for (const entry of guarded(() => readDirectory(file.bytes))) {
    const name = decode(entry.name);
    if (!name.endsWith('/')) files.set(name, () => guarded(() => unpackEntry(file.name, entry)));
  }
  return files;
}
