import { groupBy, optionName, present, quote, type Table, toNumber, toText, valueAt } from '@floor/core';
import type { ImportedLog } from '../imported-log.js';
import { keepFirst } from '../matrix.js';
import { type ResultRow, isFloor } from '../row.js';

const PART_OF_BENCHMARK: RegExp =
  /^(benchmark|data_?set|suite|sub_?(set|task)|subject|split|task|eval|category|domain|topic|section|config|lang(uage)?)([\s_-]?name)?$/i;
const ABOUT_A_REPEAT =
  /run|trial|seed|epoch|repeat|attempt|sample|draw|round|time|date|model|error|reason|status|pack|setup|hash|output|answer|response|choice|pred|format|derived|token|latency|cost|input|target/i;
const MOST_PARTS = 500;

export const isName = (cell: unknown): boolean =>
  typeof cell === 'string' && cell.length < 80 && toNumber(cell) === undefined;

const attemptOf = ({ benchmark = '', solver, task_id, run = '' }: ResultRow): string =>
  `${benchmark}\n${solver}\n${task_id}\n${run}`;

function variesWithinTasks(rows: ResultRow[], valueOf: (place: number) => string | undefined): boolean {
  const first = new Map<string, string>();
  return rows.some(({ task_id }, place) => keepFirst(first, task_id, valueOf(place) ?? ''));
}

/** Whether ids start again in each value of a column: most rows of some value look like repeats of another's. */
function idsRestartIn(values: readonly (string | undefined)[], lookalikes: readonly number[][]): boolean {
  const sizes = groupBy(values, (value) => value);
  if (sizes.has(undefined) || sizes.size > MOST_PARTS) return false;
  const shared = lookalikes
    .filter((places) => places.some((place) => values[place] !== values[places[0]!]))
    .flat();
  const bySharing = [...groupBy(shared, (place) => values[place])];
  return bySharing.some(([value, { length }]) => length > 1 && 2 * length > sizes.get(value)!.length);
}

/** A mean over a column's values is fair only if every candidate has the same ones. */
function haveSameValues(rows: readonly ResultRow[], values: readonly (string | undefined)[]): boolean {
  const bySolver = [...groupBy(rows.keys(), (place) => rows[place]!.solver)];
  const own = bySolver
    .filter(([solver]) => !isFloor(solver))
    .map(([, places]) => new Set(places.map((place) => values[place])));
  const all = new Set(own.flatMap((each) => [...each]));
  return own.every(({ size }) => size === all.size);
}

/**
 * Rows with one solver, id and run are repeats, unless some column tells their tasks apart. A column with a name such as
 * `subject` then becomes part of the benchmark, and any other is named in a warning. `log` has `solvers` rows for each of the table's.
 */
export function separateRestartedIds(
  log: ImportedLog,
  table: Table,
  unread: string[],
  solvers: number,
): void {
  const named = unread.filter((column) => PART_OF_BENCHMARK.test(column));
  const others = unread.filter(
    (column) => !named.includes(column) && !ABOUT_A_REPEAT.test(column) && isName(table.rows[0]?.[column]),
  );
  for (const column of [...named, ...others]) {
    const valueOf = (place: number): string | undefined =>
      toText(valueAt(table.rows[Math.floor(place / solvers)], column))?.trim() || undefined;
    if (!variesWithinTasks(log.rows, valueOf)) continue;
    const attempts = groupBy(log.rows.keys(), (place) => attemptOf(log.rows[place]!));
    const lookalikes = [...attempts.values()].filter(({ length }) => length > 1);
    if (lookalikes.length === 0) return;
    const values = log.rows.map((_, place) => valueOf(place));
    if (!idsRestartIn(values, lookalikes)) continue;
    if (named.includes(column)) {
      log.rows.forEach((row, place) => (row.benchmark = present([row.benchmark, values[place]]).join('/')));
      log.columns.push(['benchmark', column]);
      const message = `task ids start again in each ${quote(column)}, so each is a benchmark. If those rows are repeats, give ${optionName('benchmarkKey', 'none')}.`;
      log.warn({ ids_restart: message });
    } else if (lookalikes.every((places) => new Set(places.map((place) => values[place])).size > 1)) {
      const remedy = `If they are different tasks, name it with ${optionName('benchmarkKey')}.`;
      const message = `rows that differ in ${quote(column)} are averaged as repeats`;
      const uneven = `${message}, and not every solver has the same ones. ${remedy}`;
      if (haveSameValues(log.rows, values)) log.warn({ unread_column: `${message}. ${remedy}` });
      else log.doubts.push({ code: 'unread_column', message: uneven });
    }
  }
}
