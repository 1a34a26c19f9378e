import { hashJson, present } from '@floor/core';
import type { Benchmark, BenchmarkRow } from '../../benchmark/benchmark.js';
import { idColumnOf, idsOf } from '../../benchmark/ids.js';
import { placeName } from '../../benchmark/own-letters.js';
import { type Version, wordingOf } from '../version.js';
import type { Wording } from '../write-back/texts.js';

/** The rows to edit, as a table of texts. */
export interface Worksheet {
  columns: string[];
  rows: Record<string, string>[];
}

/** What a worksheet's `check` cell says: the version that it was made from, and the row as it then was. */
export interface Check {
  version: string;
  position: number;
  wording: string;
}

/** Which of a worksheet's columns hold what. */
interface SheetLayout {
  context: ('passage' | 'question')[];
  texts: string[];
  /** The column that shows what is right, which may not be edited. A pair's columns say it by their names. */
  key: 'answer' | 'label' | undefined;
}

const OWN_COLUMNS = /^(?:rank|id|reason|edit|answer|label|check|decision|new_key|suggested)$/i;
const CHECK = /^w1-([\da-f]{8})-(\d+)-([\da-f]{8})$/;

const shortHash = (value: unknown): string => hashJson(value).slice(0, 8);

export const wordingHash = ({ passage, question, texts, answer }: Wording): string =>
  shortHash([passage, question, texts, answer]);

/** The same for benchmarks with the same rows in the same order, whatever their files' formats. @internal */
export const versionHash = ({ rows }: Benchmark): string =>
  shortHash(rows.map(({ question = '', texts, answer }) => [question, texts, answer]));

export function parseCheck(cell: unknown): Check | undefined {
  const [, version, position, wording] = (typeof cell === 'string' ? CHECK.exec(cell.trim()) : null) ?? [];
  return wording === undefined ? undefined : { version: version!, position: Number(position), wording };
}

export function layoutOf({ shape, fields, rows, mapping }: Benchmark): SheetLayout {
  const hasPassage = mapping.passageKey !== undefined && mapping.passageKey !== 'none';
  const isQuestion = shape === 'labelled' && mapping.choicesKey !== undefined;
  const hasQuestion = isQuestion || rows.some(({ question }) => question !== undefined);
  const context = present<'passage' | 'question'>([hasPassage && 'passage', hasQuestion && 'question']);
  if (shape === 'paired') return { context, texts: ['right', 'wrong'], key: undefined };
  if (shape === 'labelled') {
    const texts = fields.map((field) => (OWN_COLUMNS.test(field) ? `${field}_text` : field));
    return { context, texts: isQuestion ? [] : texts, key: 'label' };
  }
  const most = rows.reduce((count, { texts }) => Math.max(count, texts.length), 0);
  const texts = Array.from({ length: most }, (_, place) => `option_${placeName(place)}`);
  return { context, texts, key: 'answer' };
}

/** What the worksheet calls each row. A position is spelt out, so that it cannot be taken for an id. */
export const sheetIds = (benchmark: Benchmark): ((position: number) => string) =>
  idColumnOf(benchmark) === null ? (position) => `position ${position}` : idsOf(benchmark);

/** What a worksheet calls each key that a row could have. */
export function keysOf({ shape, classes }: Benchmark, { texts }: BenchmarkRow): string[] {
  if (shape === 'choice') return texts.map((_, place) => placeName(place));
  return shape === 'paired' ? ['right', 'wrong'] : classes;
}

/** Some rows' texts, after the cells of the columns that say what to do with them. */
export function worksheetOf(
  version: Version,
  own: readonly string[],
  lines: readonly { position: number; cells: string[] }[],
): Worksheet {
  const { benchmark } = version;
  const { context, texts, key } = layoutOf(benchmark);
  const columns = ['rank', 'id', ...own, ...context, ...(key ? [key] : []), ...texts, 'check'];
  const [idAt, hash] = [sheetIds(benchmark), versionHash(benchmark)];
  const rowAt = new Map(benchmark.rows.map((row) => [row.position, row]));
  const rows = lines.map(({ position, cells: advice }, rank) => {
    const row = rowAt.get(position)!;
    const wording = wordingOf(version, row);
    const cells = [
      String(rank + 1),
      idAt(position),
      ...advice,
      ...context.map((part) => wording[part]),
      ...(key ? [keysOf(benchmark, row)[row.answer]!] : []),
      ...texts.map((_, place) => wording.texts[place] ?? ''),
      `w1-${hash}-${position}-${wordingHash(wording)}`,
    ];
    return Object.fromEntries(columns.map((column, at) => [column, cells[at]!]));
  });
  return { columns, rows };
}
