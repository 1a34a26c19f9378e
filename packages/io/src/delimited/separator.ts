import { commonest } from '@floor/core';
import { countTitles, isNames } from '../header.js';
import type { Delimited } from './layout.js';
import { type Dialect, sampleRecords } from './records.js';

const SEPARATORS = ['\t', ',', ';', '|'];
const DIALECTS: Dialect[] = [
  ...SEPARATORS.map((separator) => ({ separator, quoting: true })),
  { separator: '\t', quoting: false },
];
const EXCEL_HINT = /^"?sep=([\t!#-~])"?[,;\t]*(?:\r\n?|\n)/i;

/** How well a dialect explains the top of a file: 0 for not at all. */
function fitOf({ text, header }: Omit<Delimited, 'from'>, dialect: Dialect): number {
  const sample = sampleRecords(text, dialect, 0);
  const grid = sample.map(({ cells }) => cells);
  const titles = header ? countTitles(grid) : 0;
  const names = grid[titles] ?? [];
  // Names that hold no separator are the best evidence, since a header seldom holds one by chance.
  const hasHeader = header && isNames(names) && !names.some((name) => /[\t,;|]/.test(name));

  const records = sample.slice(hasHeader ? titles : 0);
  const width = commonest(records.map(({ cells }) => cells.length).filter((cells) => cells > 1)) ?? 0;
  const even = records.filter(({ cells }) => cells.length === width).length;
  const evenness = (even - records.filter(({ fault }) => fault).length / 2) / records.length;
  const splitsFirst = (grid[0]?.length ?? 0) > 1;
  if (width === 0 || (!splitsFirst && evenness < 0.5)) return 0;
  // The small terms break ties: text seldom holds tabs, and a decimal comma often stands beside semicolons.
  const tieBreak =
    dialect.separator === '\t' ? 0.003 : (Math.min(width, 100) + (dialect.separator === ';' ? 0.5 : 0)) / 1e5;
  return 1 + evenness + (hasHeader ? 0.5 : 0) + (splitsFirst ? 0.1 : 0) + tieBreak;
}

/** The separator of a file, and where its records start: after Excel's `sep=` line, if there is one. */
export function findSeparator(file: Omit<Delimited, 'from'>): { separator: string; from: number } {
  const { name, text } = file;
  const hint = EXCEL_HINT.exec(text.slice(0, 200));
  if (hint) return { separator: hint[1]!, from: hint[0].length };

  // A file with one column shows no separator, and only its name can tell.
  let best = { separator: /\.(tsv|tab)(\.gz)?$/i.test(name) ? '\t' : ',', fit: 0 };
  for (const dialect of DIALECTS) {
    const fit = fitOf(file, dialect);
    if (fit > best.fit) best = { separator: dialect.separator, fit };
  }
  return { separator: best.separator, from: 0 };
}
