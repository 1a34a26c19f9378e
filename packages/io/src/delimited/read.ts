import { countOf, isBlank, type Row, type Warning } from '@floor/core';
import { CR, LF } from '../bytes/ascii.js';
import { decode, type TextFile } from '../bytes/text.js';
import { emptyFile } from '../faults.js';
import type { Reading } from '../file.js';
import { nameColumns, titleWarning } from '../header.js';
import { checkLayout, type Layout } from './layout.js';
import { type Cursor, RecordScanner } from './scanner.js';
import { findSeparator } from './separator.js';

/** TSV comes both with CSV's quoting and with none. The quotes themselves show which. */
function chooseTabLayout(file: TextFile, from: Cursor, header: boolean, warnings: Warning[]): Layout {
  const quoted = checkLayout(file, { separator: '\t', quoting: true }, from, header);
  const { seen } = quoted;
  const isSound = quoted.faults.size === 0;
  if (isSound ? seen.quoted === 0 : seen.doubled > seen.bare) return quoted;

  const bare = checkLayout(file, { separator: '\t', quoting: false }, from, header);
  if (bare.faults.size > 0) return isSound || seen.quoted >= seen.bare ? quoted : bare;
  // A writer that quotes would have quoted every cell that holds a quote.
  const keepsQuoting = isSound && (seen.doubled > 0 || (seen.bare === 0 && bare.rows === quoted.rows));
  if (keepsQuoting) return quoted;
  const message = `The quotes in ${file.name} do not follow CSV's rules, so they were kept as text, with one row to a line.`;
  warnings.push({ code: 'bare_quotes', message });
  return bare;
}

/** Reads CSV or TSV. Every cell is a string, exactly as written. */
export function readDelimited(file: TextFile, header: boolean): Reading {
  const { name, bytes } = file;
  const warnings: Warning[] = [];
  const { separator, from } = findSeparator(file);
  const layout =
    separator === '\t'
      ? chooseTabLayout(file, from, header, warnings)
      : checkLayout(file, { separator, quoting: true }, from, header);
  layout.faults.throwIfAny();
  const { dialect, top, width } = layout;

  const scanner = new RecordScanner(file, dialect, top);
  if (width === 0) throw emptyFile(name);
  if (header) scanner.next();
  const names = header ? scanner.cells() : Array.from({ length: width }, (_, index) => String(index + 1));
  const headerText = decode(bytes, scanner.start, scanner.end);

  const used = new Set<number>();
  const unnamed = names.flatMap((cell, index) => (isBlank(cell) ? [index] : []));
  if (unnamed.length > 0) {
    for (const ahead = new RecordScanner(file, dialect, top); used.size < unnamed.length && ahead.next();) {
      const cells = ahead.cells();
      for (const index of unnamed) if (!isBlank(cells[index])) used.add(index);
    }
  }
  const { columns, toRow, warnings: renamed } = nameColumns(name, names, (index) => used.has(index));

  const rows: Row[] = [];
  const [starts, ends] = [new Uint32Array(layout.rows), new Uint32Array(layout.rows)];
  while (scanner.next()) {
    starts[rows.length] = scanner.start;
    ends[rows.length] = scanner.end;
    rows.push(toRow(scanner.cells()));
  }
  if (width === 1 && layout.gaps > 0) {
    const message = `${name} has one column, and ${countOf(layout.gaps, 'empty line')} between its values. Empty lines are not rows.`;
    warnings.push({ code: 'empty_lines', message });
  }

  function rewrite(positions: readonly number[]): string {
    const firstEnd = ends[0] ?? 0;
    const lineEnd = bytes[firstEnd] !== CR ? '\n' : bytes[firstEnd + 1] === LF ? '\r\n' : '\r';
    const records = positions.map((position) => decode(bytes, starts[position], ends[position]) + lineEnd);
    const preamble = (file.marked ? '\uFEFF' : '') + decode(bytes, 0, from.offset);
    return preamble + (header ? headerText + lineEnd : '') + records.join('');
  }

  return {
    format: separator === '\t' ? 'tsv' : 'csv',
    columns,
    rows,
    warnings: [...titleWarning(name, layout.titles), ...renamed, ...warnings],
    original: { rewrite },
  };
}
