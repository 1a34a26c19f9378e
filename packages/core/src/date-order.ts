import { quote, refuse } from './input-error.js';
import { optionName } from './option-name.js';
import { type Table, valueAt } from './table.js';
import { type DateOrder, toTimestamp } from './timestamp.js';

const YEAR_LAST = /^\s*\d\d?[-/.]\d\d?[-/.](\d+)/;

/**
 * The order of day and month in a column, for `toTimestamp`: the one given, or else the only one that fits its dates.
 * It is undefined where no date needs one, and an InputError where the dates can be read in two ways. @internal
 */
export function dateOrderOf(
  table: Table,
  column: string | undefined,
  given?: DateOrder,
): DateOrder | undefined {
  if (given !== undefined || column === undefined) return given;
  const shown = new Set<DateOrder>();
  let doubt: { row: number; cell: string } | undefined;
  let needed = false;
  for (const [index, row] of table.rows.entries()) {
    const cell = valueAt(row, column);
    const year = typeof cell === 'string' ? YEAR_LAST.exec(cell)?.[1] : undefined;
    if (year === undefined) continue;
    const [mdy, dmy] = [toTimestamp(cell, 'mdy'), toTimestamp(cell, 'dmy')];
    needed = true;
    // 24/03/05 may have its year first, so it does not show that the day is.
    if (mdy && !dmy) shown.add('mdy');
    else if (dmy && !mdy && year.length === 4) shown.add('dmy');
    else if (mdy?.ms !== dmy?.ms) doubt ??= { row: index + 1, cell: cell as string };
    if (shown.size > 1) {
      const message = 'Some dates have the day first, and others the month. Write them all in one way.';
      refuse('bad_date', message, { file: table.file, row: index + 1, column, found: quote(cell) });
    }
  }
  if (shown.size > 0 || !doubt) return needed ? ([...shown][0] ?? 'mdy') : undefined;
  refuse(
    'ambiguous_date',
    `The date ${quote(doubt.cell)} can be read in two ways. Give ${optionName('dateOrder', 'mdy')} if the month comes first, or ${optionName('dateOrder', 'dmy')}.`,
    { file: table.file, row: doubt.row, column, option: 'dateOrder' },
  );
}
