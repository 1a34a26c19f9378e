import type { Warning } from '@floor/core';
import type { InputFile, TextOptions } from '../file.js';
import { toUtf8 } from './encoding.js';
import { unpack } from './gzip.js';

/** A text file as valid UTF-8 with no byte order mark. Readers scan these bytes, and decode only what they keep. */
export interface TextFile extends InputFile {
  /** Whether it had a byte order mark or another encoding: a spreadsheet then needs a mark on what is written back. */
  marked: boolean;
  warnings: Warning[];
}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function decode(bytes: Uint8Array, start = 0, end = bytes.length): string {
  return decoder.decode(bytes.subarray(start, end));
}

export function openText(file: InputFile, { onWarning }: TextOptions): TextFile {
  const text = toUtf8(unpack(file));
  for (const warning of text.warnings) onWarning?.(warning);
  return text;
}

/** A file's text, whether it is gzip or not, and in any encoding that `readTable` reads. */
export function readText(file: InputFile, options: TextOptions = {}): string {
  return decode(openText(file, options).bytes);
}
