import { findColumn, listSome, quote, type Row, type Table, toText } from '@floor/core';
import type { Benchmark, BenchmarkRow } from '../../benchmark/benchmark.js';
import { canonicalLabel } from '../../benchmark/classes.js';
import { hasRightColumn } from '../../benchmark/options.js';
import type { Version } from '../version.js';
import type { Wording } from '../write-back/texts.js';
import { keysOf, type Worksheet, worksheetOf } from './sheet.js';

const cellOf = (sheet: Table, line: Row, name: string): string =>
  toText(line[findColumn(sheet, name) ?? ''])?.trim() ?? '';

const indexOfLabel = (labels: readonly string[], label: string): number =>
  labels.findIndex((each) => canonicalLabel(each) === canonicalLabel(label));

/** Whether a worksheet asks for decisions on keys. */
export const hasDecisions = (sheet: Table): boolean => findColumn(sheet, 'decision') !== undefined;

/** A line's wording under its decision, or why that cannot be followed. */
export function decide(
  benchmark: Benchmark,
  row: BenchmarkRow,
  wording: Wording,
  sheet: Table,
  line: Row,
): Wording | 'drop' | { refused: string } {
  const [written, newKey] = [cellOf(sheet, line, 'decision'), cellOf(sheet, line, 'new_key')];
  const decision = written.toLowerCase() || (newKey ? 'rekey' : 'keep');
  const keys = keysOf(benchmark, row);
  if (!['keep', 'rekey', 'drop'].includes(decision))
    return { refused: `The decision is ${quote(written)}, and must be keep, rekey or drop.` };
  if (decision !== 'rekey' && newKey)
    return { refused: `The decision is ${decision}, and yet it has a new_key.` };
  if (decision === 'drop') return decision;
  if (decision === 'keep') return wording;
  const answer = indexOfLabel(keys, newKey || cellOf(sheet, line, 'suggested'));
  if (answer < 0)
    return { refused: `To rekey it, write one of ${listSome(keys.map(quote), 10)} as its new_key.` };
  // Where the right text has a column of its own, the texts trade places and the key stays.
  if (benchmark.shape !== 'paired' && !hasRightColumn(benchmark.mapping)) return { ...wording, answer };
  const { texts } = wording;
  return { ...wording, texts: texts.with(row.answer, texts[answer]!).with(answer, texts[row.answer]!) };
}

/** A sheet of decisions, with the lines of an earlier one that it leaves blank or out. */
export function withEarlier(sheet: Table, earlier: Table): Table {
  const idOf = (table: Table, line: Row): string => cellOf(table, line, 'check') || cellOf(table, line, 'id');
  const filled = sheet.rows.filter(
    (line) => cellOf(sheet, line, 'decision') + cellOf(sheet, line, 'new_key'),
  );
  const decided = new Set(filled.map((line) => idOf(sheet, line)));
  const standing = earlier.rows.filter((line) => !decided.has(idOf(earlier, line)));
  return { ...sheet, rows: [...sheet.rows, ...standing] };
}

/** A row whose key is in doubt: its position in the source, why, and the text of the option or class to suggest. */
export interface Doubted {
  position: number;
  reason: string;
  suggested: string | undefined;
}

/** A worksheet on which a person keeps, rekeys or drops each row. @internal */
export function decisionSheet(version: Version, doubted: readonly Doubted[]): Worksheet {
  const { benchmark, origins } = version;
  const rowAt = new Map(benchmark.rows.map((row) => [origins[row.position], row]));
  const lines = doubted.map(({ position, reason, suggested }) => {
    const row = rowAt.get(position)!;
    const texts = benchmark.shape === 'labelled' ? benchmark.classes : row.texts;
    const place = suggested === undefined ? -1 : indexOfLabel(texts, suggested);
    return { position: row.position, cells: [reason, '', '', keysOf(benchmark, row)[place] ?? ''] };
  });
  return worksheetOf(version, ['reason', 'decision', 'new_key', 'suggested'], lines);
}
