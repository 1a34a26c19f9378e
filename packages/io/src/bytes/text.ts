import type { Warning } from '@floor/core';
import { ensureString } from 'ensure-string';
import type { InputFile, TextOptions } from '../file.js';
import { checkLimit } from '../limits.js';
import { hasSignature } from './ascii.js';
import { refuseForeignFormat } from './foreign.js';
import { unpack } from './gzip.js';
import { checkUtf16, checkWindows1252, checkZeros } from './misread.js';

/** A text file as valid UTF-8 with no byte order mark. */
export interface TextFile extends InputFile {
  /** Whether it had a byte order mark or another encoding: a spreadsheet then needs a mark on what is written back. */
  marked: boolean;
  warnings: Warning[];
}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function decode(bytes: Uint8Array, start = 0, end = bytes.length): string {
  return decoder.decode(bytes.subarray(start, end));
}

/** The byte order of UTF-16 with no mark, which the library takes for UTF-8. Its ASCII puts zeros on one side. */
function unmarkedUtf16(bytes: Uint8Array): string | undefined {
  const head = bytes.subarray(0, 4096);
  const [even = 0, odd = 0] = [0, 1].map(
    (side) => head.filter((byte, at) => !byte && at % 2 === side).length,
  );
  if (Math.max(even, odd) < Math.max(2, head.length / 50, 4 * Math.min(even, odd))) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

/** A text file's content as UTF-8. Text that would be misread is refused. */
export function toUtf8(file: InputFile): TextFile {
  refuseForeignFormat(file);
  const { name, bytes } = file;
  const hasUtf16Mark = hasSignature(bytes, '\xff\xfe') || hasSignature(bytes, '\xfe\xff');
  const encoding = hasUtf16Mark ? undefined : unmarkedUtf16(bytes);
  const text = ensureString(bytes, { encoding });

  const isWindows1252 = text.length === bytes.length && /[\x80-\uFFFF]/.test(text);
  checkZeros(name, text, !isWindows1252);
  if (isWindows1252) {
    const warning = checkWindows1252(file, text);
    // Unless it streams, Node 20 decodes this as Latin-1, which lacks the quotes and dashes.
    return transcoded(name, new TextDecoder('windows-1252').decode(bytes, { stream: true }), [warning]);
  }
  if (hasUtf16Mark || encoding) {
    checkUtf16(file, text);
    return transcoded(name, text, []);
  }
  const marked = hasSignature(bytes, '\xef\xbb\xbf');
  return { name, bytes: bytes.subarray(marked ? 3 : 0), marked, warnings: [] };
}

function transcoded(name: string, text: string, warnings: Warning[]): TextFile {
  const bytes = new TextEncoder().encode(text);
  checkLimit('unpackedBytes', bytes.length, name);
  return { name, bytes, marked: true, warnings };
}

export function openText(file: InputFile, { onWarning }: TextOptions): TextFile {
  const text = toUtf8(unpack(file));
  for (const warning of text.warnings) onWarning?.(warning);
  return text;
}

/**
 * A file's text, whether it is gzip or not, and in any encoding that `readTable` reads.
 * @example readText({ name: 'a.txt', bytes: Uint8Array.of(0x63, 0x61, 0x66, 0xe9) }) // 'café'
 */
export function readText(file: InputFile, options: TextOptions = {}): string {
  return decode(openText(file, options).bytes);
}
