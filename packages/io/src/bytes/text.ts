import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { listSome, refuse, type Warning, warningsFrom } from '@floor/core';
import isUtf8 from 'isutf8';
import { filetypename } from 'magic-bytes.js';
import { refuseFormat } from '../faults.js';
import type { InputFile, TextOptions } from '../file.js';
import { checkLimit } from '../limits.js';
import { countLines, hasSignature } from './ascii.js';
import { unpack } from './gzip.js';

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

/** Decodes by the WHATWG Encoding Standard, in which a byte order mark overrides the encoding that is named. */
export function toUtf8(file: InputFile): TextFile {
  if (hasSignature(file.bytes, 'version https://git-lfs'))
    refuseFormat(file.name, 'This is a Git LFS pointer, not the data. Run `git lfs pull`.');
  const wasUtf8 = isUtf8(file.bytes);
  const text = legacyHookDecode(file.bytes, wasUtf8 ? 'utf-8' : 'windows-1252');

  // Scraped text may hold a lone zero, or a replacement character of its own.
  const damage = text.search(wasUtf8 ? /\0[^\x80-\uFFFF]?\0/ : /[\0\uFFFD]/);
  if (damage >= 0) {
    const kinds = damage > 1 ? filetypename(file.bytes.subarray(0, 512)) : [];
    const binary = `This is no text, but begins like ${listSome(kinds, 3)}. Unpack it, or save it as CSV, JSON Lines or plain xlsx.`;
    if (kinds.length > 0 && !kinds.includes('txt')) refuseFormat(file.name, binary);
    const message =
      'The file is damaged here, is not text, or is UTF-16 with no byte order mark. Save it as UTF-8.';
    refuse('not_text', message, { file: file.name, line: countLines(text.slice(0, damage)) });
  }
  // UTF-8 is kept where it lies, so that a large file is not held twice.
  const bytes = wasUtf8
    ? file.bytes.subarray(hasSignature(file.bytes, '\xef\xbb\xbf') ? 3 : 0)
    : new TextEncoder().encode(text);
  checkLimit('unpackedBytes', bytes.length, file.name);
  const message = `${file.name} is not UTF-8, and was read as Windows-1252. If its letters look wrong, save it as UTF-8.`;
  const warnings = warningsFrom({
    encoding_guessed: !wasUtf8 && text.length === file.bytes.length && message,
  });
  return { name: file.name, bytes, marked: !wasUtf8 || bytes.length < file.bytes.length, warnings };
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
