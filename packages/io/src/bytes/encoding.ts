import { InputError } from '@floor/core';
import type { InputFile } from '../file.js';
import { hasSignature, lineAt } from './ascii.js';
import { Collector } from './collector.js';
import { refuseForeignFormat } from './foreign.js';
import type { TextFile } from './text.js';

const PIECE = 1 << 20;
const SAVE_AS_UTF8 = 'Save the file as UTF-8.';
// Bytes 0x80 to 0x9f, where Windows-1252 departs from Latin-1. Node 20's TextDecoder gets them wrong.
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const UNASSIGNED = new Set([0x81, 0x8d, 0x8f, 0x90, 0x9d]);

const badEncoding = (file: string, message: string, line?: number): InputError =>
  new InputError({ code: 'bad_encoding', file, line, message });

const isContinuation = (byte: number | undefined): boolean => byte !== undefined && (byte & 0xc0) === 0x80;

/** Checks piece by piece, so that a large file is never held as one string. */
function isUtf8(bytes: Uint8Array): boolean {
  const strict = new TextDecoder('utf-8', { fatal: true });
  try {
    for (let start = 0, end; start < bytes.length; start = end) {
      end = start + PIECE;
      while (isContinuation(bytes[end])) end++;
      strict.decode(bytes.subarray(start, end));
    }
    return true;
  } catch {
    return false;
  }
}

function transcode(
  { name, bytes }: InputFile,
  toText: (piece: Uint8Array, last: boolean) => string,
): Uint8Array {
  const collector = new Collector(name);
  const encoder = new TextEncoder();
  for (let at = 0; at < bytes.length; at += PIECE) {
    collector.add(encoder.encode(toText(bytes.subarray(at, at + PIECE), at + PIECE >= bytes.length)));
  }
  return collector.join();
}

/** By its mark, or else by the zero bytes that ASCII characters put on one side. */
function utf16Order(bytes: Uint8Array): string | undefined {
  if (hasSignature(bytes, '\xff\xfe')) return 'utf-16le';
  if (hasSignature(bytes, '\xfe\xff')) return 'utf-16be';
  const head = bytes.subarray(0, 4096);
  const [even = 0, odd = 0] = [0, 1].map(
    (side) => head.filter((byte, at) => byte === 0 && at % 2 === side).length,
  );
  if (Math.max(even, odd) < Math.max(2, head.length / 50, 4 * Math.min(even, odd))) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

function fromUtf16(file: InputFile, order: string): Uint8Array {
  const strict = new TextDecoder(order, { fatal: true });
  return transcode(file, (piece, last) => {
    try {
      return strict.decode(piece, { stream: !last });
    } catch {
      throw badEncoding(file.name, `The file starts as UTF-16, but is damaged or cut off. ${SAVE_AS_UTF8}`);
    }
  });
}

/** The length of the UTF-8 sequence that starts at a byte above 0x7f, or 0 if there is none. */
function sequenceLength(bytes: Uint8Array, at: number): number {
  const [lead, second = 0] = [bytes[at]!, bytes[at + 1]];
  const length = lead < 0xc2 || lead > 0xf4 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  for (let i = 1; i < length; i++) if (!isContinuation(bytes[at + i])) return 0;
  const tooLong = (lead === 0xe0 && second < 0xa0) || (lead === 0xf0 && second < 0x90);
  const notACharacter = (lead === 0xed && second > 0x9f) || (lead === 0xf4 && second > 0x8f);
  return tooLong || notACharacter ? 0 : length;
}

interface HighBytes {
  /** Sequences that are UTF-8, bytes that are not, and the offset of the first such byte. */
  valid: number;
  stray: number;
  firstStray: number;
  /** Bytes above 0x7f, and those of them that would be odd in Western text. */
  total: number;
  odd: number;
}

/** Counts what tells Windows-1252 from damaged UTF-8, and from the code pages of other scripts. */
function surveyHighBytes(bytes: Uint8Array): HighBytes {
  const counts = { valid: 0, stray: 0, firstStray: -1, total: 0, odd: 0 };
  for (let at = 0, run = 0, next = 0; at < bytes.length; at++) {
    const byte = bytes[at]!;
    // Western text has an accent here and there. Cyrillic, Greek and Chinese code pages give whole words of them.
    run = byte > 0xa0 && byte !== bytes[at - 1] ? run + 1 : 0;
    if (byte < 0x80) continue;
    counts.total++;
    if (run >= 4) counts.odd += run === 4 ? 4 : 1;
    if (UNASSIGNED.has(byte)) counts.odd += 4;
    if (at < next) continue;
    next = at + sequenceLength(bytes, at);
    if (next > at) counts.valid++;
    else if (counts.stray++ === 0) counts.firstStray = at;
  }
  return counts;
}

function fromWindows1252(file: InputFile, marked: boolean): TextFile {
  const { name, bytes } = file;
  const { valid, stray, firstStray, total, odd } = surveyHighBytes(bytes);
  const line = lineAt(bytes, firstStray);
  if (marked || valid >= stray) {
    const message = `The file is UTF-8, but a character here is cut off or in another encoding. ${SAVE_AS_UTF8}`;
    throw badEncoding(name, message, line);
  }
  if (odd > total / 4) {
    const message = `The encoding is not UTF-8, UTF-16 or Windows-1252; it may be a code page such as GBK or Windows-1251. ${SAVE_AS_UTF8}`;
    throw badEncoding(name, message, line);
  }
  const latin1 = new TextDecoder('utf-16le');
  const toText = (piece: Uint8Array): string =>
    latin1
      .decode(new Uint16Array(piece))
      .replace(/[\x80-\x9f]/g, (control) => WINDOWS_1252[control.charCodeAt(0) - 0x80]!);
  const message = `${name} is not UTF-8 (see line ${line}), and was read as Windows-1252. If its letters look wrong, save it as UTF-8.`;
  return {
    name,
    bytes: transcode(file, toText),
    marked: true,
    warnings: [{ code: 'encoding_guessed', message }],
  };
}

/** Scraped text may hold a lone zero byte. Zeros close together mean binary data, or a write that failed. */
function findZeros(bytes: Uint8Array): number {
  let zero = bytes.indexOf(0);
  while (zero >= 0 && bytes[zero + 1] !== 0 && bytes[zero + 2] !== 0) zero = bytes.indexOf(0, zero + 1);
  return zero;
}

/** Finds a text file's encoding and gives its content as UTF-8. */
export function toUtf8(file: InputFile): TextFile {
  refuseForeignFormat(file);
  const { name } = file;
  const order = utf16Order(file.bytes);
  const hasMark = hasSignature(file.bytes, '\xef\xbb\xbf');
  const bytes = order ? fromUtf16(file, order) : file.bytes.subarray(hasMark ? 3 : 0);
  const isValid = order !== undefined || isUtf8(bytes);
  const zero = isValid ? findZeros(bytes) : bytes.indexOf(0);
  if (zero >= 0) {
    const message = 'There is a zero byte here, so the file is damaged or is not text.';
    throw new InputError({ code: 'not_text', file: name, line: lineAt(bytes, zero), message });
  }
  if (!isValid) return fromWindows1252({ name, bytes }, hasMark);
  return { name, bytes, marked: hasMark || order !== undefined, warnings: [] };
}
