import { Decompress } from 'fzstd';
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

export function unzstd(packed: Uint8Array, check: (size: number) => void): Uint8Array {
  const pieces: Uint8Array[] = [];
  let size = 0;
  new Decompress((piece) => {
    check((size += piece.length));
    pieces.push(piece);
  }).push(packed, true);
  const content = new Uint8Array(size);
  pieces.reduce((at, piece) => (content.set(piece, at), at + piece.length), 0);
  return content;
}

/** The file with its content unpacked if it is gzip or zstd, and within the size limits either way. */
export function unpack(file: InputFile): InputFile {
  const { name, bytes } = file;
  checkLimit(isParquet(file) || isArrow(file) ? 'columnarBytes' : 'fileBytes', bytes.length, name);
  // Node's Buffer is slower to slice and search than a plain view of the same memory.
  const plain = { name, bytes: new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length) };
  const isGzip = hasSignature(bytes, '\x1f\x8b');
  if (!isGzip && !hasSignature(bytes, '\x28\xb5\x2f\xfd')) return plain;
  try {
    return {
      name,
      bytes: isGzip ? gunzip(plain) : unzstd(plain.bytes, (size) => checkLimit('unpackedBytes', size, name)),
    };
  } catch (error) {
    throw damaged(name, isGzip ? 'gzip file' : 'zstd file', error);
  }
}
