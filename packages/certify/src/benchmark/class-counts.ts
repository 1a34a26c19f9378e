import { countOf, listSome, quote, refuse, type Warning, warningsFrom } from '@floor/core';
import type { BenchmarkRow } from './benchmark.js';

// In a set this large, a label seen once is more often a slip or a repeated header than a class.
const ROWS_FOR_RARE = 10;

/** How many of these labelled rows each class has. */
export function classSizes(classes: readonly string[], rows: readonly BenchmarkRow[]): number[] {
  const sizes = classes.map(() => 0);
  if (classes.length > 0) for (const { answer } of rows) sizes[answer]!++;
  return sizes;
}

/** Keeps the classes that have valid rows, renumbers the rows to match, and describes the classes. */
export function settleClasses(
  file: string,
  names: readonly string[],
  rows: BenchmarkRow[],
): { classes: string[]; described: string; warnings: Warning[] } {
  const counts = classSizes(names, rows);
  const kept = [...names.keys()].filter((index) => counts[index]! > 0);
  const classes = kept.map((index) => names[index]!);
  if (classes.length < 2) {
    const message = `Every row has the label ${quote(classes[0])}, and two classes or more are needed.`;
    refuse('one_class', message, { file, option: 'labelKey' });
  }
  if (kept.length < names.length) for (const row of rows) row.answer = kept.indexOf(row.answer);

  const parts = kept.map((index) => `${names[index]!} (${countOf(counts[index]!, 'row')})`);
  const rare = rows.length < ROWS_FOR_RARE ? [] : names.filter((_, index) => counts[index] === 1);
  const message = `A label that only one row has is read as a class of its own: ${listSome(rare.map(quote))}.`;
  return {
    classes,
    described: listSome(parts, 10) + (classes.length === 2 ? `; ${classes[1]!} is positive` : ''),
    warnings: warningsFrom({ rare_classes: rare.length > 0 && message }),
  };
}
