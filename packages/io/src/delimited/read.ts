import { countOf, isBlank, listSome, type Row, type Warning, warningsFrom } from '@floor/core';
import { countLines } from '../bytes/ascii.js';
import { decode, type TextFile } from '../bytes/text.js';
import { emptyFile } from '../faults.js';
import type { ParsedTable } from '../file.js';
import { nameColumns, titleWarning } from '../header.js';
import { checkLimit, LIMITS } from '../limits.js';
import { checkRecords, type Delimited, findLayout, type Layout, lineFinder } from './layout.js';
import { quotedCells } from './records.js';
import { rewriter } from './rewrite.js';
import { findSeparator } from './separator.js';

/** Counts the cells that are in quotes; that have doubled quotes inside; that have a quote but are not in quotes. */
function countQuotes(tsv: string): { quoted: number; doubled: number; bare: number } {
  const seen = { quoted: 0, doubled: 0, bare: 0 };
  for (const [, quoted] of tsv.matchAll(new RegExp(`(${quotedCells('\t').source})|"[^\\t\\r\\n]*`, 'g'))) {
    seen[quoted ? 'quoted' : 'bare']++;
    if (quoted?.trim().slice(1, -1).includes('"')) seen.doubled++;
  }
  return seen;
}

/** TSV comes both with CSV's quoting and with none. The quotes themselves show which. */
function chooseTabLayout(file: Delimited, warnings: Warning[]): Layout {
  const quoted = findLayout(file, { separator: '\t', quoting: true });
  if (!file.text.includes('"')) return quoted;
  const asQuoted = checkRecords(file, quoted);
  const seen = countQuotes(file.text.slice(quoted.first?.start, asQuoted.end));
  const isSound = asQuoted.faults.size === 0;
  if (isSound ? seen.quoted === 0 : seen.doubled >= Math.max(1, seen.bare)) return quoted;

  const bare = findLayout(file, { separator: '\t', quoting: false });
  const asBare = checkRecords(file, bare);
  if (asBare.faults.size > 0) return isSound || seen.quoted >= seen.bare ? quoted : bare;
  // A writer that quotes would have quoted every cell that holds a quote.
  if (isSound && (seen.doubled > 0 || (seen.bare === 0 && asBare.rows === asQuoted.rows))) return quoted;
  const message = `The quotes in ${file.name} do not follow CSV's rules, so they were kept as text, with one row to a line.`;
  warnings.push({ code: 'bare_quotes', message });
  return bare;
}

/** Reads CSV or TSV. Every cell is a string, exactly as written. */
export function readDelimited({ name, bytes, marked }: TextFile, header: boolean): ParsedTable {
  const warnings: Warning[] = [];
  const text = decode(bytes);
  const { separator, from } = findSeparator({ name, text, header });
  const file = { name, text, from, header };
  const layout =
    separator === '\t' ? chooseTabLayout(file, warnings) : findLayout(file, { separator, quoting: true });
  const { first, width } = layout;
  const names = header ? (first?.cells ?? []) : Array.from({ length: width }, (_, at) => String(at + 1));
  const unused = new Set(names.flatMap((cell, index) => (isBlank(cell) ? [index] : [])));
  // A file that may be past a limit is checked before any row is built. With no quotes, counting its lines is enough.
  const lines = text.length < Math.min(LIMITS.rows * width, LIMITS.values) ? 0 : countLines(text);
  if (lines > LIMITS.rows && !text.includes('"')) {
    const above = layout.titles.length + Number(from > 0);
    checkLimit('rows', countLines(text, /[^\0- ,;|][^\r\n]*/g) - 2 - above, name);
  }
  if (unused.size > 0 || lines > LIMITS.rows || lines * width > LIMITS.values) {
    checkRecords(file, layout, ({ cells }) => {
      for (const index of unused) if (!isBlank(cells[index])) unused.delete(index);
    }).faults.throwIfAny();
  }
  const { columns, toRow, change, warnings: renamed } = nameColumns(name, names, (at) => !unused.has(at));
  // Files joined with `cat` bring their headers, and their byte order marks, along.
  const isHeader = (cells: string[]): boolean =>
    header &&
    cells.length > 1 &&
    cells.every((cell, index) => (index === 0 ? cell.replace(/^\uFEFF/, '') : cell) === names[index]);

  const rows: Row[] = [];
  const spans: number[] = [];
  const repeatedHeaders: number[] = [];
  const lineAt = lineFinder(text);
  let [gaps, lastEnd] = [0, Infinity];
  checkRecords(file, layout, ({ cells, start, end }) => {
    if (width === 1 && start > lastEnd) gaps += countLines(text.slice(lastEnd, start)) - 2;
    lastEnd = end;
    if (header && start === first?.start) return;
    if (isHeader(cells)) repeatedHeaders.push(lineAt(start));
    else {
      rows.push(toRow(cells));
      spans.push(start, end);
    }
  }).faults.throwIfAny();
  if (!first) throw emptyFile(name);
  const preamble = (marked ? '\uFEFF' : '') + text.slice(0, from);
  const source = {
    text,
    dialect: layout.dialect,
    preamble,
    spans,
    header: header ? first : undefined,
    change,
  };
  const skipped = warningsFrom({
    empty_lines:
      gaps > 0 &&
      `${name} has one column, and ${countOf(gaps, 'empty line')} between its values. Empty lines are not rows.`,
    header_repeated:
      repeatedHeaders.length > 0 &&
      `${name} repeats its header on line ${listSome(repeatedHeaders)}. A header is not a row.`,
  });
  return {
    format: separator === '\t' ? 'tsv' : 'csv',
    columns,
    rows,
    warnings: [...titleWarning(name, layout.titles), ...renamed, ...warnings, ...skipped],
    original: { rewrite: rewriter(source) },
  };
}
