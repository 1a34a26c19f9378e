import { countOf, expandLiteral, listSome, optionName, quote, type Warning, warningsFrom } from '@floor/core';
import { cellAt, mostly, spread, textOf } from '../../benchmark/cells.js';
import { idNoun, idsOf } from '../../benchmark/ids.js';
import type { Version } from '../version.js';
import type { Fixed } from './make-fixes.js';

/** An explanation that names an option by its letter, as in "so the answer is (B)". */
const CITES_A_LETTER =
  /\b(?:answer|option|choice|ans)\b\W{0,3}(?:is\W{1,3})?\(?[A-H]\b|\([A-H]\)|(?:选|答案)\W{0,2}[A-H]/;
const A_LETTER = /^\(?[A-H]\)?$/;
const LISTS_OPTIONS = /\(A\).*\(B\)/s;

/** The columns that were not kept in step, and that cite a letter, hold one, or have a member for each option. */
function columnsByOldPlaces({ benchmark }: Version, repaired: Version): string[] {
  const { rows, otherColumns } = benchmark;
  const indexAt = new Map(rows.map(({ position }, index) => [position, index]));
  return otherColumns
    .filter(({ name, values }) => {
      const isByPlace = (row: number): boolean => {
        const list = expandLiteral(values[row]);
        return Array.isArray(list) ? list.length === rows[row]!.texts.length : A_LETTER.test(values[row]!);
      };
      const cites = values.some((value) => CITES_A_LETTER.test(value) && !LISTS_OPTIONS.test(value));
      const isUnchanged = (origin: number, position: number): boolean =>
        textOf(cellAt(repaired.table.rows[position]!, name)) === values[indexAt.get(origin)!];
      const goesByPlace = cites || (new Set(values).size > 1 && mostly(spread([...rows.keys()]), isByPlace));
      return goesByPlace && repaired.origins.every(isUnchanged);
    })
    .map(({ name }) => name);
}

/** What the fixes left undone, or may have put out of step. */
export function fixWarnings(source: Version, repaired: Version, fixed: readonly Fixed[]): Warning[] {
  const unwritable = [...new Set(fixed.flatMap((fix) => fix.unwritable))].map(idsOf(source.benchmark));
  const hasMoved = fixed.some(({ name, origins }) => name === 'answer-place' && origins.length > 0);
  const stale = hasMoved ? columnsByOldPlaces(source, repaired) : [];
  return warningsFrom({
    rows_not_fixed:
      unwritable.length > 0 &&
      `${countOf(unwritable.length, 'row was', 'rows were')} left unfixed, since the fixed text would not read back as it was meant (${idNoun(source.benchmark)} ${listSome(unwritable)}).`,
    letters_cited:
      stale.length > 0 &&
      `Options have moved, and ${listSome(stale.map(quote))} may still go by their old letters or order. To leave them in place, give ${optionName('skipFix', 'answer-place')}.`,
  });
}
