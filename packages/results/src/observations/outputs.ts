import { countOf, groupBy, refuse, type Warning, warningsFrom } from '@floor/core';
import { type ImportedLog, warningsOf } from '../imported-log.js';
import type { LoggedOutput } from '../run-log/run-log.js';
import { runOfEach } from '../run-log/separate-runs.js';

const ABOUT_SCORES = /^(?:(?:several|unreadable)_scores|unscored_log|other_reducer|log_likelihood)$/;

/** What the models replied. A reply that a cache replayed from another of the logs is no new reply, and is left out. */
export function outputsOf(logs: readonly ImportedLog[]): { outputs: LoggedOutput[]; warnings: Warning[] } {
  const runs = runOfEach(logs.map(({ file }) => file));
  const all = logs.flatMap((log, at) => log.rows.map((row) => ({ row, log, run: runs[at]! })));
  const alike = groupBy(all, ({ row }) => JSON.stringify([row.solver, row.task_id, row.output]));
  const replays = new Set(
    [...alike.values()].flatMap((copies) => {
      const original = copies.find(({ row }) => !row.replayed) ?? copies[0];
      return copies.filter((copy) => copy.row.replayed && copy !== original).map(({ row }) => row);
    }),
  );
  for (const { file, tool, rows } of logs) {
    if (rows.some((row) => row.output !== undefined && !replays.has(row))) continue;
    const message = rows.some((row) => replays.has(row))
      ? `Every reply in this log was replayed from ${tool}'s cache. Run it again with the cache off.`
      : `This ${tool} log holds no text that the model wrote.`;
    refuse('no_outputs', message, { file });
  }

  const warnings = warningsOf(logs).filter(({ code }) => !ABOUT_SCORES.test(code));
  const message = `${countOf(replays.size, 'reply', 'replies')} that a cache replayed from another log left out.`;
  const outputs = all.flatMap(({ row, run }) => {
    const { task_id, solver, timestamp, input, output } = row;
    return replays.has(row) ? [] : { task_id, solver, run, timestamp, input, output };
  });
  return { outputs, warnings: [...warnings, ...warningsFrom({ cached_repeats: replays.size && message })] };
}
