import { FaultList, type Row } from '@floor/core';
import { CR, hasSignature, LF, skipSpace } from '../bytes/ascii.js';
import { decode } from '../bytes/text.js';
import type { InputFile, ParsedTable } from '../file.js';
import { checkLimit } from '../limits.js';
import { editedRow } from './edit.js';
import { JsonParser } from './parser.js';
import { printJson } from './print.js';
import { parseJson, syntaxFault } from './read.js';
import { rowsOf } from './rows.js';
import { Survey } from './survey.js';

/** Calls `visit` on each line that is not blank, until it returns false. */
export function forEachLine(
  bytes: Uint8Array,
  visit: (start: number, end: number, line: number) => unknown,
): void {
  const find = (byte: number, from: number): number =>
    (bytes.indexOf(byte, from) + 1 || bytes.length + 1) - 1;
  for (let at = 0, line = 1, lf = -1, cr = -1; at < bytes.length; line++) {
    if (lf < at) lf = bytes[at] === LF ? at : find(LF, at);
    if (cr < at) cr = bytes[at] === CR ? at : find(CR, at);
    const end = Math.min(lf, cr);
    // Files joined with `cat` bring their byte order marks along.
    const marked = bytes[at] === 0xef && hasSignature(bytes, '\xef\xbb\xbf', at);
    const start = skipSpace(bytes, marked ? at + 3 : at, end);
    if (start < end && visit(start, end, line) === false) return;
    at = end === cr && lf === cr + 1 ? end + 2 : end + 1;
  }
}

// A file that is not JSON Lines at all has a fault on every line, and each one costs an exception.
const MOST_FAULTS = 1000;

/** Reads one JSON value from each line. The file is never held as one string. */
export function readJsonLines(file: InputFile): ParsedTable {
  const { name, bytes } = file;
  let count = 0;
  forEachLine(bytes, () => checkLimit('rows', ++count, name));

  const [starts, ends, lines] = [new Uint32Array(count), new Uint32Array(count), new Uint32Array(count)];
  const plain = new Uint8Array(count);
  const survey = new Survey(file);
  let next = 0;
  forEachLine(bytes, (start, end, line) => {
    starts[next] = start;
    ends[next] = end;
    lines[next] = line;
    plain[next++] = Number(survey.isPlain(start, end));
  });

  const textOf = (index: number): string => decode(bytes, starts[index], ends[index]);
  const values: unknown[] = [];
  const faults = new FaultList();
  for (let index = 0; index < count && faults.size < MOST_FAULTS; index++) {
    const text = textOf(index);
    try {
      values.push(parseJson(text, plain[index] === 1));
    } catch (error) {
      faults.add(syntaxFault(error, text, name, lines[index]));
    }
  }
  faults.throwIfAny();

  const verbatim = (index: number): unknown => new JsonParser(textOf(index), true).whole();
  const lineOf = (index: number, changes?: Row): string =>
    changes ? printJson(editedRow(verbatim(index), changes)) : textOf(index);
  return {
    format: 'jsonl',
    ...rowsOf(values, name, verbatim, lines),
    warnings: [],
    original: {
      rewrite: (positions, edits) =>
        positions.map((position) => `${lineOf(position, edits?.get(position))}\n`).join(''),
      verbatim: (positions) => positions.map(verbatim),
    },
  };
}
