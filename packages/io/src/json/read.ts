import { type Fault, InputError, quote, unlessThrown } from '@floor/core';
import { countLines, skipSpace } from '../bytes/ascii.js';
import { decode, openText } from '../bytes/text.js';
import { emptyFile } from '../faults.js';
import type { InputFile, TextOptions } from '../file.js';
import { JsonParser, JsonSyntaxError } from './parser.js';
import { Survey } from './survey.js';

/** Parses with the engine's own parser where that is exact, since it is several times faster. */
export function parseJson(text: string, plain: boolean): unknown {
  // The slower parser says where a fault is.
  return (plain ? unlessThrown((): unknown => JSON.parse(text)) : undefined) ?? new JsonParser(text).whole();
}

/** The fault of a text that did not parse: a whole file, or the given line of one. */
export function syntaxFault(error: unknown, text: string, file: string, line?: number): Fault {
  if (!(error instanceof JsonSyntaxError)) throw error;
  const [before, rest] = [text.slice(0, error.offset), text.slice(error.offset)];
  const cutOff = /^(?:t|tr|tru|f|fa|fal|fals|n|nu|nul|-|\.|\\|\\u\w{0,3})?$/.test(rest.trim());
  const place = {
    file,
    line: line ?? countLines(cutOff ? before.trimEnd() : before),
    expected: error.expected,
  };
  const message = `The ${line ? 'line' : 'file'} is cut off in the middle of its JSON.`;
  if (cutOff) return { code: 'cut_off', message, ...place };
  return { code: 'bad_json', message: 'This is not valid JSON.', ...place, found: quote(rest.slice(0, 30)) };
}

/**
 * A file's one JSON value. The file may be gzip, and in any encoding that `readTable` reads.
 * Python's NaN and Infinity are read, and an integer that a `number` cannot hold becomes a `bigint`.
 *
 * @example
 * readJson({ name: 'a.json', bytes: new TextEncoder().encode('[NaN]') }); // [NaN]
 */
export function readJson(file: InputFile, options: TextOptions = {}): unknown {
  const { name, bytes } = openText(file, options);
  if (skipSpace(bytes) === bytes.length) throw emptyFile(name);
  // Logs hold whole images and recordings as text, so the limit on a table's texts does not apply.
  const plain = new Survey({ name, bytes }, Infinity).isPlain(0, bytes.length);
  const text = decode(bytes);
  try {
    return parseJson(text, plain);
  } catch (error) {
    throw new InputError(syntaxFault(error, text, name));
  }
}
