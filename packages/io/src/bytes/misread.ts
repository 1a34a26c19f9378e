import { InputError, type Warning } from '@floor/core';
import type { InputFile } from '../file.js';
import { countLines } from './ascii.js';

function badEncoding(file: string, cause: string, line?: number): InputError {
  return new InputError({ code: 'bad_encoding', file, line, message: `${cause} Save the file as UTF-8.` });
}

const lengthOf = (text: string, pattern: RegExp): number => text.length - text.replace(pattern, '').length;

/** Refuses text that came out as Windows-1252 and cannot be. Otherwise it gives the warning. */
export function checkWindows1252({ name, bytes }: InputFile, text: string): Warning {
  const asUtf8 = new TextDecoder().decode(bytes);
  const line = countLines(asUtf8.slice(0, asUtf8.indexOf('\uFFFD')));
  const valid = asUtf8.replace(/[^\x80-\uFFFC]+/g, '');
  const high = lengthOf(text, /[\x80-\uFFFF]+/g);
  if (text.startsWith('ï»¿') || [...valid].length >= high - new TextEncoder().encode(valid).length)
    throw badEncoding(
      name,
      'The file is UTF-8, but a character here is cut off or in another encoding.',
      line,
    );
  // Western text has an accent here and there. Cyrillic, Greek and Chinese code pages give whole words of them.
  const odd = lengthOf(text, /(?:([¡-ÿ])(?<!\1\1)){4,}/g) + 4 * lengthOf(text, /[\x81\x8d\x8f\x90\x9d]/g);
  if (odd > high / 4) {
    const cause =
      'The encoding is not UTF-8, UTF-16 or Windows-1252; it may be a code page such as GBK or Windows-1251.';
    throw badEncoding(name, cause, line);
  }
  const message = `${name} is not UTF-8 (see line ${line}), and was read as Windows-1252. If its letters look wrong, save it as UTF-8.`;
  return { code: 'encoding_guessed', message };
}

/** Refuses UTF-16 whose text has a replacement character that its bytes do not spell. */
export function checkUtf16({ name, bytes }: InputFile, text: string): void {
  const spellsOne = (byte: number, at: number): boolean =>
    byte === 0xfd && (bytes[at - 1] === 0xff || bytes[at + 1] === 0xff);
  if (bytes.length % 2 === 1 || (text.includes('\uFFFD') && !bytes.some(spellsOne)))
    throw badEncoding(name, 'The file starts as UTF-16, but is damaged or cut off.');
}

/** Scraped text may hold a lone zero. Zeros close together mean binary data, or a write that failed. */
export function checkZeros(file: string, text: string, allowLone: boolean): void {
  const zero = text.includes('\0') ? text.search(allowLone ? /\0[^\x80-\uFFFF]?\0/ : /\0/) : -1;
  if (zero < 0) return;
  const message = 'There is a zero byte here, so the file is damaged or is not text.';
  throw new InputError({ code: 'not_text', file, line: countLines(text.slice(0, zero)), message });
}
