import { CR, LF, QUOTE, SPACE } from '../bytes/ascii.js';
import { decode } from '../bytes/text.js';
import type { InputFile } from '../file.js';
import { LIMITS } from '../limits.js';

export interface Dialect {
  /** One ASCII character. */
  separator: string;
  /** False if a quote is a character like any other, as in many TSV files. */
  quoting: boolean;
}

/** A place in a file. */
export interface Cursor {
  offset: number;
  line: number;
}

export type QuoteFault = 'unclosed_quote' | 'stray_quote';

/**
 * Steps through the records of delimited text (RFC 4180, with any separator and line ending).
 * It builds no string until `cells` is called, so a file can be checked in constant memory.
 */
export class RecordScanner {
  /** The current record's first byte, the end of its last cell, and its first line. */
  start = 0;
  end = 0;
  line = 0;
  /** The number of its cells. */
  width = 0;
  /** What is wrong with its quotes, and the line where the faulty cell opens. */
  fault: { code: QuoteFault; line: number } | undefined;
  /** The limit that it is past. Scanning cannot go on after that. */
  exceeded: 'textBytes' | 'columns' | undefined;
  /** The empty records passed so far. */
  skipped = 0;
  /** Cells so far that were in quotes; that had doubled quotes inside; that had a quote but were not in quotes. */
  readonly seen = { quoted: 0, doubled: 0, bare: 0 };

  private at: number;
  private nextLine: number;
  private filled = false;
  /** The start and end of each cell, with any quotes round it. */
  private readonly bounds: number[] = [];
  private readonly separator: number;

  constructor(
    private readonly file: InputFile,
    private readonly dialect: Dialect,
    from: Cursor,
  ) {
    this.at = from.offset;
    this.nextLine = from.line;
    this.separator = dialect.separator.charCodeAt(0);
  }

  /** Moves to the next record that holds anything. Returns false at the end of the file. */
  next(): boolean {
    while (this.at < this.file.bytes.length) {
      this.scanRecord();
      if (this.filled || this.fault || this.exceeded) return true;
      this.skipped++;
    }
    return false;
  }

  cells(): string[] {
    const { bytes } = this.file;
    const { start, end, bounds } = this;
    const text = decode(bytes, start, end);
    if (!this.dialect.quoting || !text.includes('"')) return text.split(this.dialect.separator);
    const isAscii = text.length === end - start;
    return Array.from({ length: this.width }, (_, index) => {
      const [from, to] = [bounds[2 * index]!, bounds[2 * index + 1]!];
      const cell = isAscii ? text.slice(from - start, to - start) : decode(bytes, from, to);
      return cell.startsWith('"') ? cell.slice(1, -1).replaceAll('""', '"') : cell;
    });
  }

  private scanRecord(): void {
    const { bytes } = this.file;
    this.start = this.at;
    this.line = this.nextLine;
    this.width = 0;
    this.filled = false;
    this.fault = undefined;
    do {
      const from = this.at;
      if (!this.dialect.quoting || !this.scanQuotedCell()) this.setBounds(from, this.scanPlainCell());
      if (this.at - from > LIMITS.textBytes) this.exceeded = 'textBytes';
      if (++this.width > LIMITS.columns) this.exceeded = 'columns';
    } while (!this.exceeded && bytes[this.at++] === this.separator);
    this.end = this.at - 1;
    if (bytes[this.end] === CR && bytes[this.at] === LF) this.at++;
    this.nextLine++;
  }

  private setBounds(from: number, to: number): void {
    this.bounds[2 * this.width] = from;
    this.bounds[2 * this.width + 1] = to;
  }

  private scanPlainCell(): number {
    const { separator } = this;
    const { bytes } = this.file;
    let { at, filled } = this;
    let bare = false;
    const stop = Math.min(bytes.length, at + LIMITS.textBytes + 1);
    for (; at < stop; at++) {
      const byte = bytes[at]!;
      if (byte === separator || byte === LF || byte === CR) break;
      if (byte > SPACE) filled = true;
      if (byte === QUOTE) bare = true;
    }
    if (bare) this.seen.bare++;
    this.filled = filled;
    return (this.at = at);
  }

  /** Scans a cell in quotes, if there is one here. Spaces round the quotes, as in `a, "b"`, are not part of it. */
  private scanQuotedCell(): boolean {
    const { bytes } = this.file;
    let opening = this.at;
    while (bytes[opening] === SPACE) opening++;
    if (bytes[opening] !== QUOTE) return false;

    let at = opening + 1;
    let lines = 0;
    let doubled = false;
    for (; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === QUOTE) {
        if (bytes[at + 1] !== QUOTE) break;
        doubled = true;
        at++;
      } else if (byte === LF || (byte === CR && bytes[at + 1] !== LF)) lines++;
    }
    const closing = at++;
    while (bytes[at] === SPACE) at++;
    const endsCell =
      at === bytes.length || bytes[at] === this.separator || bytes[at] === LF || bytes[at] === CR;
    if (opening > this.at && (!endsCell || lines > 0)) return false;
    if (!endsCell) {
      const code = lines > 0 || closing === bytes.length ? 'unclosed_quote' : 'stray_quote';
      this.fault ??= { code, line: this.nextLine };
      return false;
    }

    this.seen.quoted++;
    if (doubled) this.seen.doubled++;
    // A lone "" is how writers tell an empty cell of a one-column table from an empty line.
    const isAlone = this.width === 0 && bytes[at] !== this.separator;
    if (closing > opening + 1 || isAlone) this.filled = true;
    this.nextLine += lines;
    this.at = at;
    this.setBounds(opening, closing + 1);
    return true;
  }
}
