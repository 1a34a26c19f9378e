import { type GivenOptions, type JobControls, pickOptions, sha256 } from '@floor/core';
import {
  checkAgainstPack,
  liftOptions,
  type LiftResult,
  type ResultRow,
  measureLift,
  type PackCheck,
  type ReadLogsOptions,
  type RunLog,
} from '@floor/lift';
import { liftReport } from '@floor/report/lift';
import type { Outcome } from '../outcome.js';
import type { PackFiles } from '../run/pack-files.js';
import type { LogFile } from '../log-files.js';
import { readRunLogs } from '../read-logs.js';
import { type SideFiles, readSideTables } from './side-tables.js';

export { readRunLogs };
export { runCompare, type RunCompareOptions } from './run-compare.js';

export interface RunLiftOptions extends ReadLogsOptions, SideFiles, GivenOptions<typeof liftOptions> {
  /** The pack that the logs should have come from. */
  pack?: PackFiles;
}

async function checkPack(rows: readonly ResultRow[], files: PackFiles): Promise<PackCheck> {
  // They bring the reading of benchmarks with them, which most lifts do without.
  const [{ lockOf }, { loadTasks }] = await Promise.all([
    import('../run/load-pack.js'),
    import('../run/read-tasks.js'),
  ]);
  const hash = sha256(files.pack.bytes);
  const lock = lockOf(files, hash);
  const taskIds =
    lock?.taskIds ?? (await loadTasks(files, { targetLists: 'any' }, true)).tasks.map(({ id }) => id);
  return checkAgainstPack(rows, { hash, taskIds, lock });
}

/** `floor lift`: logs in, each candidate's lift over the floor out. */
export async function runLift(
  files: readonly LogFile[],
  options: RunLiftOptions = {},
  controls: JobControls = {},
): Promise<Outcome<LiftResult & Pick<RunLog, 'inputs' | 'checks'>>> {
  const { weights, human, warnings: aside } = await readSideTables(options);
  const log = await readRunLogs(files, options);
  const { rows, inputs, checks } = log;
  const check = options.pack && (await checkPack(rows, options.pack));
  const warnings = [...log.warnings, ...(check?.warnings ?? []), ...aside];
  const measured = await measureLift(
    { ...log, rows: check ? rows.concat(check.missing) : rows, warnings },
    { ...pickOptions(liftOptions, options), ...controls, weights, human, brokenLock: check?.broken },
  );
  const result = { ...measured, inputs, checks };
  return { result, good: result.meetsBar, report: liftReport(result, inputs, checks), files: [] };
}
