import { commonest, countOf, type Fault, FaultList } from '@floor/core';
import { countLines } from '../bytes/ascii.js';
import { countTitles } from '../header.js';
import { limitFault, LIMITS, pastLimit } from '../limits.js';
import { type DelimitedRecord, type Dialect, exceeded, recordsOf, sampleRecords } from './records.js';

/** A delimited file as text, and where its records start. */
export interface Delimited {
  name: string;
  text: string;
  from: number;
  header: boolean;
}

/** Where a file's table is, under one dialect. */
export interface Layout {
  dialect: Dialect;
  titles: string[][];
  /** The header, or the first row if there is none. */
  first: DelimitedRecord | undefined;
  width: number;
}

// A file that is no table at all has a fault on every line.
const MOST_FAULTS = 1000;

const QUOTE_FAULTS = {
  unclosed_quote: 'A quote opens a cell here and is not closed at the end of a cell.',
  stray_quote:
    'A cell goes on after its closing quote. Put the whole cell in quotes, and double the quotes inside it.',
};

function widthFault(found: number, expected: number, endsFile: boolean): Fault {
  const counts = { expected: countOf(expected, 'cell'), found: String(found) };
  if (found < expected && endsFile)
    return { code: 'cut_off', message: 'The last line is cut off.', ...counts };
  const tooMany = 'The row has too many cells; a text that holds the separator must be in quotes.';
  return {
    code: 'ragged_row',
    message: found < expected ? 'The row has too few cells.' : tooMany,
    ...counts,
  };
}

/** Gives the lines of offsets that never fall, in one pass over the text. */
export function lineFinder(text: string): (offset: number) => number {
  let [last, line] = [0, 1];
  return (offset) => (line += countLines(text.slice(last, (last = offset))) - 1);
}

export function findLayout({ text, from, header }: Delimited, dialect: Dialect): Layout {
  const sample = sampleRecords(text, dialect, from);
  const grid = sample.map(({ cells }) => cells);
  const titles = grid.slice(0, header ? countTitles(grid) : 0);
  const first = sample[titles.length];
  const width = header ? (first?.cells.length ?? 0) : (commonest(grid.map((cells) => cells.length)) ?? 0);
  return { dialect, titles, first, width };
}

/** Checks every record against the header, and hands the sound ones to `keep`. `end` is where it stopped. */
export function checkRecords(
  { name, text, from, header }: Delimited,
  { dialect, first, width }: Layout,
  keep?: (record: DelimitedRecord) => void,
): { rows: number; faults: FaultList; end: number } {
  const faults = new FaultList();
  const lineAt = lineFinder(text);
  let [rows, strays] = [header ? -1 : 0, 0];
  for (const record of recordsOf(text, dialect, first?.start ?? from)) {
    if (++rows > LIMITS.rows) throw pastLimit('rows', { file: name });
    if (rows * width > LIMITS.values) throw pastLimit('values', { file: name });
    const { cells, start, end, fault } = record;
    const limit = exceeded(record);
    if (!limit && !fault && cells.length === width) {
      keep?.(record);
      continue;
    }
    const place = { file: name, row: rows || undefined, line: lineAt(fault?.offset ?? start) };
    if (limit) faults.add(limitFault(limit, place));
    else if (fault) faults.add({ ...place, code: fault.code, message: QUOTE_FAULTS[fault.code] });
    else faults.add({ ...place, ...widthFault(cells.length, width, end >= text.length) });
    // After an unclosed quote there is no telling what is inside quotes.
    if (fault && (fault.code === 'unclosed_quote' || ++strays === MOST_FAULTS)) return { rows, faults, end };
  }
  return { rows, faults, end: text.length };
}
