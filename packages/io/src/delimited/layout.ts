import { countOf, type Fault, FaultList } from '@floor/core';
import type { InputFile } from '../file.js';
import { commonest, countTitles } from '../header.js';
import { checkLimit, limitFault } from '../limits.js';
import { sampleRecords } from './sample.js';
import { type Cursor, type Dialect, type QuoteFault, RecordScanner } from './scanner.js';

/** What one pass over a file found, under one dialect. */
export interface Layout {
  dialect: Dialect;
  titles: string[][];
  /** Where the header starts, or the first row if there is no header. */
  top: Cursor;
  width: number;
  rows: number;
  /** Empty lines between the rows. */
  gaps: number;
  faults: FaultList;
  seen: RecordScanner['seen'];
}

const QUOTE_FAULTS: Record<QuoteFault, string> = {
  unclosed_quote: 'A quote opens a cell here and is not closed at the end of a cell.',
  stray_quote:
    'A cell goes on after its closing quote. Put the whole cell in quotes, and double the quotes inside it.',
};

function widthFault(found: number, expected: number, endsFile: boolean): Fault {
  const counts = { expected: countOf(expected, 'cell'), found: String(found) };
  if (found < expected && endsFile)
    return { code: 'cut_off', message: 'The last line is cut off.', ...counts };
  const message =
    found < expected
      ? 'The row has too few cells.'
      : 'The row has too many cells; a text that holds the separator must be in quotes.';
  return { code: 'ragged_row', message, ...counts };
}

/** Finds the header and checks every record against it, without keeping any. */
export function checkLayout(file: InputFile, dialect: Dialect, from: Cursor, header: boolean): Layout {
  const sample = sampleRecords(file, dialect, from);
  const grid = sample.map(({ cells }) => cells);
  const titles = grid.slice(0, header ? countTitles(grid) : 0);
  const top = sample[titles.length]?.cursor ?? from;
  const width = header ? (grid[titles.length]?.length ?? 0) : commonest(grid.map((cells) => cells.length));

  const scanner = new RecordScanner(file, dialect, top);
  const faults = new FaultList();
  let rows = header ? -1 : 0;
  let gaps = 0;
  while (scanner.next()) {
    checkLimit('rows', ++rows, file.name);
    checkLimit('values', rows * width, file.name);
    gaps = scanner.skipped;
    const { fault, exceeded, line } = scanner;
    const place = { file: file.name, row: rows || undefined, line };
    if (exceeded) {
      faults.add(limitFault(exceeded, place));
      break;
    } else if (fault) {
      faults.add({ ...place, ...fault, message: QUOTE_FAULTS[fault.code] });
      // From here on there is no telling what is inside quotes.
      if (fault.code === 'unclosed_quote') break;
    } else if (scanner.width !== width) {
      faults.add({ ...place, ...widthFault(scanner.width, width, scanner.end >= file.bytes.length) });
    }
  }
  return { dialect, titles, top, width, rows, gaps, faults, seen: scanner.seen };
}
