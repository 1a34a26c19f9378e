import { quote } from '@floor/core';
import type { Original } from '../file.js';
import type { Header } from '../header.js';
import { cellText } from '../json/print.js';
import { type DelimitedRecord, type Dialect, recordsOf } from './records.js';

interface Source {
  text: string;
  dialect: Dialect;
  /** A byte order mark, and Excel's `sep=` line. */
  preamble: string;
  header: DelimitedRecord | undefined;
  /** The start and end of each row. */
  spans: readonly number[];
  change: Header['change'];
}

function quoted(value: unknown, { separator, quoting }: Dialect): string {
  const text = cellText(value);
  if (!text.includes(separator) && !(quoting ? /["\r\n]/ : /[\r\n]/).test(text)) return text;
  if (!quoting) throw new Error(`it has no quotes to put round ${quote(text)}`);
  return `"${text.replaceAll('"', '""')}"`;
}

/** Copies records from the file as they stand, so that only an edited row is quoted or spelt differently. */
export function rewriter({ text, dialect, preamble, header, spans, change }: Source): Original['rewrite'] {
  const lineEnd = /^\r\n?/.exec(text.slice(spans[1] ?? 0))?.[0] ?? '\n';
  const top = preamble + (header ? text.slice(header.start, header.end) + lineEnd : '');
  return (positions, edits) => {
    const lines = positions.map((position) => {
      const line = text.slice(spans[2 * position], spans[2 * position + 1]);
      const changes = edits?.get(position);
      if (!changes) return line;
      const [record] = recordsOf(line, dialect, 0);
      const cells = change(record!.cells, changes).map((cell) => quoted(cell, dialect));
      return cells.join(dialect.separator) || '""';
    });
    return top + lines.map((line) => line + lineEnd).join('');
  };
}
