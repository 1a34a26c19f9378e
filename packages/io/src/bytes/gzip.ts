import { Inflate } from 'pako';
import { damaged } from '../faults.js';
import type { InputFile } from '../file.js';
import { checkLimit } from '../limits.js';
import { hasSignature } from './ascii.js';
import { isArrow, isParquet } from './signatures.js';

/** Unpacks gzip, of one member or several, or raw deflate. `check` hears the size so far, and may throw. */
export function inflate(bytes: Uint8Array, check: (size: number) => void, raw = false): Uint8Array {
  const inflater = new Inflate({ raw });
  let size = 0;
  let input = { avail_in: 0 };
  inflater.onStart = (stream) => (input = stream);
  inflater.onData = (piece) => {
    check((size += piece.length));
    inflater.chunks.push(piece);
  };
  if (!inflater.push(bytes, true)) throw new Error(inflater.msg.replace(/check$/, 'checksum'));
  if (!raw && input.avail_in > 0) throw new Error('it goes on after its end');
  return inflater.result;
}

export const gunzip = ({ name, bytes }: InputFile): Uint8Array =>
  inflate(bytes, (size) => checkLimit('unpackedBytes', size, name));

/** The file with its content unpacked if it is gzip, and within the size limits either way. */
export function unpack(file: InputFile): InputFile {
  const { name, bytes } = file;
  checkLimit(isParquet(file) || isArrow(file) ? 'columnarBytes' : 'fileBytes', bytes.length, name);
  // Node's Buffer is slower to slice and search than a plain view of the same memory.
  const plain = { name, bytes: new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length) };
  if (!hasSignature(bytes, '\x1f\x8b')) return plain;
  try {
    return { name, bytes: gunzip(plain) };
  } catch (error) {
    throw damaged(name, 'gzip file', error);
  }
}
