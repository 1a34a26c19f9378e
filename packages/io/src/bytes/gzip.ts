import { Gunzip } from 'fflate';
import { damaged } from '../faults.js';
import type { InputFile } from '../file.js';
import { checkLimit } from '../limits.js';
import { hasSignature } from './ascii.js';
import { Collector, feed } from './collector.js';
import { crc32 } from './crc32.js';

const TRAILER_BYTES = 8;

/** Unpacks gzip and checks it. Throws the decoder's own error if it is damaged. */
export function gunzip({ name, bytes }: InputFile): Uint8Array {
  const collector = new Collector(name);
  // Files joined with `cat` are one gzip file of several members, each with its own checksum.
  const memberEnds: number[] = [];
  const decoder = new Gunzip(collector.add);
  decoder.onmember = (offset) => memberEnds.push(offset);
  feed(decoder, bytes);

  const content = collector.join();
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let start = 0;
  for (const memberEnd of [...memberEnds, bytes.length]) {
    const trailer = memberEnd - TRAILER_BYTES;
    const end = start + view.getUint32(trailer + 4, true);
    if (end > content.length || crc32(content.subarray(start, end)) !== view.getUint32(trailer, true)) {
      throw new Error('its checksum does not match');
    }
    start = end;
  }
  if (start !== content.length) throw new Error('its length does not match');
  return content;
}

/** The file with its content unpacked if it is gzip, and within the size limits either way. */
export function unpack(file: InputFile): InputFile {
  const { name, bytes } = file;
  checkLimit('fileBytes', bytes.length, name);
  // Node's Buffer is slower to slice and search than a plain view of the same memory.
  const plain = { name, bytes: new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length) };
  if (!hasSignature(bytes, '\x1f\x8b')) return plain;
  try {
    return { name, bytes: gunzip(plain) };
  } catch (error) {
    throw damaged(name, 'gzip file', error);
  }
}
