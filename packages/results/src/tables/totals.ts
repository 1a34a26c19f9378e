import { type Row, type Table, toNumber, toText } from '@floor/core';
import { mean, sum } from '@floor/stats';

const LABEL = /^\s*(?:(?:grand |sub)?totals?|overall|average|avg|mean|sum|all):?\s*$/i;
const MOST_TOTALS = 1000;

/**
 * The rows that only sum up others, as spreadsheets have them. A task may be called "sum" too, so such a row must also
 * hold the sum or mean of all rows, of those just above it, or of those that share a cell with it, unless the table ends in one like it.
 */
export function totalRows({ columns, rows }: Table): Row[] {
  const labelOf = (row: Row): string | undefined =>
    columns.slice(0, 3).find((column) => typeof row[column] === 'string' && LABEL.test(row[column]));
  const labelled = new Set(rows.filter(labelOf));
  if (labelled.size === 0 || labelled.size > Math.min(MOST_TOTALS, rows.length / 3)) return [];
  const others = rows.filter((row) => !labelled.has(row));
  const textOf = (row: Row): unknown => row[labelOf(row) ?? ''];
  const last = String(textOf(rows.at(-1)!));
  return [...labelled].filter((total) => {
    const at = rows.indexOf(total);
    const above = rows.slice(rows.findLastIndex((row, place) => place < at && labelled.has(row)) + 1, at);
    const sharing = columns.map((column) => others.filter((row) => row[column] === total[column]));
    const sumsUp = (column: string, group: readonly Row[]): boolean => {
      const [figure, values] = [toNumber(total[column]), group.flatMap((row) => toNumber(row[column]) ?? [])];
      if (figure === undefined || new Set(values).size < 2) return false;
      const slack = Math.min(0.051, 0.51 / 10 ** (toText(total[column])?.split('.')[1]?.length ?? 9));
      return [sum(values), mean(values), 100 * mean(values)].some(
        (each) => Math.abs(each - figure) <= slack + 1e-9,
      );
    };
    return (
      (textOf(total) === last && /total|average|avg/i.test(last)) ||
      [others, above, ...sharing].some((group) => columns.some((column) => sumsUp(column, group)))
    );
  });
}
