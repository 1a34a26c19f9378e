// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- Packages that import these sources need it too.
/// <reference path="./papaparse.d.ts" />
import Papa from 'papaparse';
import { SAMPLE_ROWS } from '../header.js';
import { LIMITS } from '../limits.js';
import { isEncodedMedia } from '../media.js';

export interface Dialect {
  /** One ASCII character. */
  separator: string;
  /** False if a quote is a character like any other, as in many TSV files. */
  quoting: boolean;
}

export interface DelimitedRecord {
  cells: string[];
  /** Its first character, and the end of its last cell. */
  start: number;
  end: number;
  /** What is wrong with its quotes, and where the faulty cell opens. */
  fault: { code: 'unclosed_quote' | 'stray_quote'; offset: number; neverClosed: boolean } | undefined;
}

/** Text is parsed a window at a time, so that a file past a limit never fills the heap. */
const WINDOW = 1 << 14;
const SAMPLE_LENGTH = 1 << 20;

/** Matches each cell that is in quotes. One with spaces before it, as in `a, "b"`, must end on its line. */
export function quotedCells(separator: string): RegExp {
  const edge = `[^\\x${separator.charCodeAt(0).toString(16).padStart(2, '0')}\\r\\n]`;
  const [plain, spaced] = ['"[^"]*(?:""[^"]*)*"', ' +"[^"\\r\\n]*(?:""[^"\\r\\n]*)*"'];
  return new RegExp(`(?<!${edge})(?:${plain}|${spaced}) *(?!${edge})`, 'g');
}

export function exceeded({ cells, start, end }: DelimitedRecord): 'columns' | 'textBytes' | undefined {
  if (end - start < LIMITS.columns) return undefined;
  if (cells.length > LIMITS.columns) return 'columns';
  const isTooLong = (cell: string): boolean => cell.length > LIMITS.textBytes && !isEncodedMedia(cell);
  return cells.some(isTooLong) ? 'textBytes' : undefined;
}

/** The records of a stretch of text, up to the first whose quotes are at fault. */
function parseWindow(window: string, base: number, { separator, quoting }: Dialect): DelimitedRecord[] {
  // Papa Parse takes one line ending, and no space before a quote. These changes move no record.
  const newline = /\r(?!\n|$)|(?<!\r)\n/.test(window) ? '\n' : '\r\n';
  const isMixed = newline === '\n' && window.includes('\r');
  let text = (isMixed ? window.replaceAll('\r', '\n') : window.replace(/\r$/, '')) + newline;
  if (quoting && text.includes(' "'))
    text = text.replace(quotedCells(separator), (cell) => cell.trimStart().padEnd(cell.length));

  const found: DelimitedRecord[] = [];
  let start = 0;
  const parser = new Papa.Parser({
    delimiter: separator,
    newline,
    // No cell starts with the second half of a surrogate pair.
    quoteChar: quoting ? '"' : '\uDC00',
    fastMode: false,
    step({ data, errors, meta: { cursor } }) {
      const end = base + cursor - newline.length;
      const record: DelimitedRecord = { cells: data[0], start: base + start, end, fault: undefined };
      if (errors.length > 0) {
        const { code, index } = errors[0]!;
        const closed = /^[^"\r\n]*(?:""[^"\r\n]*)*"(?!")/.test(text.slice(index));
        const [offset, neverClosed] = [base + index - 1, code === 'MissingQuotes'];
        record.fault = { code: closed ? 'stray_quote' : 'unclosed_quote', offset, neverClosed };
      } else if (isMixed && text.indexOf('\n', start) < cursor - 1) {
        const breaks = window.slice(start, cursor).match(/[\r\n]/g)!;
        breaks.reverse();
        record.cells = record.cells.map((cell) => cell.replaceAll('\n', () => breaks.pop()!));
      }
      found.push(record);
      start = cursor;
      if (record.fault || cursor >= Math.min(WINDOW, text.length)) parser.abort();
    },
  });
  parser.parse(text);
  return found;
}

/** A record with faulty quotes ends with the line of its fault. Its cells serve only to find the separator. */
function toLineEnd(text: string, record: DelimitedRecord, separator: string): DelimitedRecord {
  const { offset } = record.fault!;
  const end = offset + text.slice(offset).search(/[\r\n]|$/);
  const masked = text
    .slice(record.start, end)
    .replace(quotedCells(separator), (cell) => cell.replaceAll(separator, ' '));
  const cells = masked.split(separator, LIMITS.columns + 1);
  return { ...record, end, cells: cells.map((cell) => (cell.startsWith('"') ? cell.slice(1, -1) : cell)) };
}

/** A lone "" is how writers tell an empty cell of a one-column table from an empty line. */
function isEmpty(text: string, { cells, start, end }: DelimitedRecord): boolean {
  if (start === end) return true;
  if (cells[0]!.charCodeAt(0) > 0x20 || /[!-\uFFFF]/.test(cells.join(''))) return false;
  const written = text.slice(start, end);
  return !(cells.length > 1 ? written.replaceAll('""', '') : written).includes('"');
}

/** The records that hold anything (RFC 4180, with any separator and line ending), up to one that is past a limit. */
export function* recordsOf(text: string, dialect: Dialect, from: number): Generator<DelimitedRecord, void> {
  for (let at = from, size = WINDOW; at < text.length;) {
    const [start, end] = [at, Math.min(text.length, at + size)];
    for (let record of parseWindow(text.slice(start, end), start, dialect)) {
      const { fault } = record;
      const isCut = record.end >= end - 1 && end < text.length;
      if (isCut && (fault ? fault.neverClosed : !exceeded(record))) break;
      if (fault) record = toLineEnd(text, record, dialect.separator);
      at = record.end + (text.startsWith('\r\n', record.end) ? 2 : 1);
      if (exceeded(record)) {
        yield record;
        return;
      }
      if (!isEmpty(text, record)) yield record;
    }
    size = at === start ? 2 * size : WINDOW;
  }
}

/** The first records of a file, from which its separator and header are found. */
export function sampleRecords(text: string, dialect: Dialect, from: number): DelimitedRecord[] {
  const sample: DelimitedRecord[] = [];
  for (const record of recordsOf(text, dialect, from)) {
    if (exceeded(record)) break;
    if (sample.push(record) === SAMPLE_ROWS || record.end - from >= SAMPLE_LENGTH) break;
  }
  return sample;
}
