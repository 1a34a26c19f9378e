import { countOf } from '@floor/core';
import { isOutage } from '../format.js';
import type { ImportedLog } from '../imported-log.js';
import { isFloor } from '../row.js';

/**
 * A row with an error and a score is a failure that its harness counted, and keeps the score. It is unscored if the error
 * is an outage, if the system has nothing but errors or is a floor, or if the score is the log's best and so stands for none.
 */
export function settleFailures(log: ImportedLog): void {
  const both = log.rows.filter(({ error, score }) => error !== undefined && score !== null);
  if (both.length === 0) return;
  const [low, high] = log.rows.reduce(
    ([least, most], { score }) => [Math.min(least, score ?? least), Math.max(most, score ?? most)],
    [Infinity, -Infinity],
  );
  const tried = new Set(log.rows.filter(({ error }) => error === undefined).map(({ solver }) => solver));
  for (const row of both) {
    const isBest =
      (log.lowerIsBetter ?? log.lowerIsBetterIn.has(row.benchmark ?? null))
        ? row.score === low
        : row.score === high && high > 0;
    if (isBest || isOutage(row.error!) || isFloor(row.solver) || !tried.has(row.solver)) row.score = null;
    else row.error = undefined;
  }
  const unscored = both.filter(({ score }) => score === null).length;
  const message = `${countOf(unscored, 'row')} with a score taken as unscored, since the error is no failure of the system's own.`;
  log.warn({ scored_errors: unscored && message });
}
