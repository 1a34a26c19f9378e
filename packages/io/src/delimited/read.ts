import { countOf, isBlank, listSome, type Row, type Warning } from '@floor/core';
import { CR, LF } from '../bytes/ascii.js';
import { decode, type TextFile } from '../bytes/text.js';
import { emptyFile } from '../faults.js';
import type { Original, Reading } from '../file.js';
import { nameColumns, titleWarning } from '../header.js';
import { checkLayout, type Layout } from './layout.js';
import { type Cursor, RecordScanner } from './scanner.js';
import { findSeparator } from './separator.js';

/** TSV comes both with CSV's quoting and with none. The quotes themselves show which. */
function chooseTabLayout(file: TextFile, from: Cursor, header: boolean, warnings: Warning[]): Layout {
  const quoted = checkLayout(file, { separator: '\t', quoting: true }, from, header);
  const { seen } = quoted;
  const isSound = quoted.faults.size === 0;
  if (isSound ? seen.quoted === 0 : seen.doubled >= Math.max(1, seen.bare)) return quoted;

  const bare = checkLayout(file, { separator: '\t', quoting: false }, from, header);
  if (bare.faults.size > 0) return isSound || seen.quoted >= seen.bare ? quoted : bare;
  // A writer that quotes would have quoted every cell that holds a quote.
  const keepsQuoting = isSound && (seen.doubled > 0 || (seen.bare === 0 && bare.rows === quoted.rows));
  if (keepsQuoting) return quoted;
  const message = `The quotes in ${file.name} do not follow CSV's rules, so they were kept as text, with one row to a line.`;
  warnings.push({ code: 'bare_quotes', message });
  return bare;
}

/** The columns that have no name in the header, but a value in some row. */
function usedUnnamedColumns(file: TextFile, { dialect, top }: Layout, names: string[]): Set<number> {
  const used = new Set<number>();
  const unnamed = names.flatMap((name, index) => (isBlank(name) ? [index] : []));
  const scanner = new RecordScanner(file, dialect, top);
  while (used.size < unnamed.length && scanner.next()) {
    const cells = scanner.cells();
    for (const index of unnamed) if (!isBlank(cells[index])) used.add(index);
  }
  return used;
}

function skippedLineWarnings(file: string, { width, gaps }: Layout, repeatedHeaders: number[]): Warning[] {
  const warnings: Warning[] = [];
  if (width === 1 && gaps > 0) {
    const message = `${file} has one column, and ${countOf(gaps, 'empty line')} between its values. Empty lines are not rows.`;
    warnings.push({ code: 'empty_lines', message });
  }
  if (repeatedHeaders.length > 0) {
    const message = `${file} repeats its header on line ${listSome(repeatedHeaders)}. A header is not a row.`;
    warnings.push({ code: 'header_repeated', message });
  }
  return warnings;
}

/** Copies records from the file as they stand, so that no value is quoted or spelt differently. */
function originalOf(file: TextFile, preamble: string, spans: Uint32Array, headerText?: string): Original {
  const { bytes } = file;
  const firstEnd = spans[1] ?? 0;
  const lineEnd = bytes[firstEnd] !== CR ? '\n' : bytes[firstEnd + 1] === LF ? '\r\n' : '\r';
  const top =
    (file.marked ? '\uFEFF' : '') + preamble + (headerText === undefined ? '' : headerText + lineEnd);
  const recordAt = (position: number): string =>
    decode(bytes, spans[2 * position], spans[2 * position + 1]) + lineEnd;
  return { rewrite: (positions) => top + positions.map(recordAt).join('') };
}

/** Reads CSV or TSV. Every cell is a string, exactly as written. */
export function readDelimited(file: TextFile, header: boolean): Reading {
  const { name, bytes } = file;
  const warnings: Warning[] = [];
  const { separator, from } = findSeparator(file, header);
  const layout =
    separator === '\t'
      ? chooseTabLayout(file, from, header, warnings)
      : checkLayout(file, { separator, quoting: true }, from, header);
  layout.faults.throwIfAny();
  if (layout.width === 0) throw emptyFile(name);

  const scanner = new RecordScanner(file, layout.dialect, layout.top);
  if (header) scanner.next();
  const headerText = header ? decode(bytes, scanner.start, scanner.end) : undefined;
  const names = header
    ? scanner.cells()
    : Array.from({ length: layout.width }, (_, index) => String(index + 1));
  const used = usedUnnamedColumns(file, layout, names);
  const { columns, toRow, warnings: renamed } = nameColumns(name, names, (index) => used.has(index));
  // Files joined with `cat` bring their headers, and their byte order marks, along.
  const isHeader = (cells: string[]): boolean =>
    header &&
    cells.length > 1 &&
    cells.every((cell, index) => (index === 0 ? cell.replace(/^\uFEFF/, '') : cell) === names[index]);

  const rows: Row[] = [];
  const spans = new Uint32Array(2 * layout.rows);
  const repeatedHeaders: number[] = [];
  while (scanner.next()) {
    const cells = scanner.cells();
    if (isHeader(cells)) repeatedHeaders.push(scanner.line);
    else spans.set([scanner.start, scanner.end], 2 * (rows.push(toRow(cells)) - 1));
  }
  return {
    format: separator === '\t' ? 'tsv' : 'csv',
    columns,
    rows,
    warnings: [
      ...titleWarning(name, layout.titles),
      ...renamed,
      ...warnings,
      ...skippedLineWarnings(name, layout, repeatedHeaders),
    ],
    original: originalOf(file, decode(bytes, 0, from.offset), spans, headerText),
  };
}
