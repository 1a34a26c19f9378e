import {
  bigintAsText,
  countOf,
  isBlank,
  listSome,
  optionName,
  quote,
  type Table,
  toNumber,
  toScale,
  toText,
  valueAt,
  warningsFrom,
  withoutReasoning,
} from '@floor/core';
import { matchesIn } from '../rating/mentions.js';
import { ownRatings } from '../rating/own-words.js';
import { scorePatternOf } from '../rating/pattern.js';
import { axesIn, NUMBER, ratingIn, readable } from '../rating/rating.js';
import { axesOf, plainText, type TableRecord, unpack } from './record.js';
import type { ImportContext } from '../format.js';

const SCORE = String.raw`(${NUMBER})(?![.,]?\d|%| ?(?:[-–]|to|or) ?\d)(?: ?(?:/|out of) ?(\d+))?`;
/** `Score: 4`, Prometheus's `[RESULT] 4` and `<score>4</score>`; or a cell such as `4/5`, `4 stars` or `4 - good`. */
const STATED = new RegExp(
  String.raw`(?:\b(?:score|rating|grade)\** ?[:=>]|\[RESULT\])[\s*[]*${SCORE}|^\**${SCORE}\**(?: ?stars?)?(?:\.?$| [-–(])`,
  'gi',
);
const [PASSES, FAILS] = [/^(?:true|yes|pass(?:ed)?|correct)$/i, /^(?:false|no|fail(?:ed)?|incorrect)$/i];

/** A rating out of anything but the top of the scale is on another scale, and is not read. */
function statedIn(text: string, top: number | undefined): number | undefined {
  const read = ([score, outOf]: string[]) =>
    outOf === undefined || Number(outOf) === (top ?? Number(outOf)) ? toNumber(score) : undefined;
  return ownRatings(text, (text) => readable(matchesIn(text, STATED), read), [])?.[0];
}

interface ScoreReader {
  read(record: TableRecord): number[] | undefined;
  warn(): void;
}

/** Reads one score from its columns, and keeps note of what a user should hear about it. */
export function scoreReader(table: Table, columns: readonly string[], context: ImportContext): ScoreReader {
  const options = context.tableOptions;
  const pattern = scorePatternOf(options.scorePattern);
  const top = toScale(options.scale ?? '')?.max;
  const isMark = (value: unknown) =>
    isBlank(value) || [PASSES, FAILS].some((mark) => mark.test(toText(value)?.trim() ?? ''));
  const holdsMarks =
    (top ?? 1) === 1 && columns.every((column) => table.rows.every((row) => isMark(valueAt(row, column))));
  const unreadable: string[] = [];
  const rubrics = new Set<string>();

  function axesInCell(cell: unknown, record: TableRecord): number[] | undefined {
    if (isBlank(cell)) return undefined;
    if (holdsMarks) return [Number(PASSES.test(toText(cell)!.trim()))];
    const value = unpack(typeof cell === 'string' ? plainText(cell) : cell);
    // Beside a score, another number such as a confidence is no axis.
    const own = valueAt(value, 'score') ?? valueAt(value, 'rating') ?? value;
    const plain =
      pattern && typeof cell === 'string' && toNumber(cell) === undefined ? undefined : axesOf(own);
    if (plain && typeof own === 'object' && own) rubrics.add(Object.keys(own).sort().join('+'));
    if (plain) return plain;
    const text = withoutReasoning(toText(cell) ?? JSON.stringify(cell, bigintAsText));
    const answer = record.text('answer');
    const rating =
      ratingIn(text, pattern, answer ? [answer] : []) ?? (pattern ? undefined : statedIn(text, top));
    return rating === undefined ? undefined : axesIn(rating);
  }

  return {
    read(record: TableRecord): number[] | undefined {
      const cells = columns.map((column) => record.value(column));
      if (cells.length > 0 && cells.every(Number.isFinite)) return cells as number[];
      if (cells.every(isBlank)) return undefined;
      const axes = cells.map((cell) => axesInCell(cell, record));
      if (axes.every((axis) => axis !== undefined)) return axes.flat();
      const cell = cells[axes.indexOf(undefined)];
      if (cell !== 'error') unreadable.push(`row ${record.row} (${quote(cell)})`);
      return undefined;
    },
    warn(): void {
      const name = listSome(columns.map(quote));
      const found = warningsFrom({
        unreadable_scores:
          unreadable.length &&
          `${table.file}: ${name} has no score in ${countOf(unreadable.length, 'row')}, taken as failed: ${listSome(unreadable, 3)}. To find one in a text, give ${optionName('scorePattern')}.`,
        mixed_axes:
          rubrics.size > 1 &&
          `${table.file}: ${name} has different axes in different rows (${listSome([...rubrics], 3)}). Each row's mean is over its own axes.`,
      });
      context.warnings.push(...found);
    },
  };
}
