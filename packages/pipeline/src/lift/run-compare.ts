import { type GivenOptions, pickOptions } from '@floor/core';
import {
  compareOptions,
  type CompareResult,
  compareSystems,
  type ReadLogsOptions,
  type RunLog,
} from '@floor/lift';
import { compareReport } from '@floor/report/lift';
import type { Outcome } from '../outcome.js';
import type { LogFile } from '../log-files.js';
import { readRunLogs } from '../read-logs.js';
import { type SideFiles, readSideTables } from './side-tables.js';

export interface RunCompareOptions extends ReadLogsOptions, SideFiles, GivenOptions<typeof compareOptions> {}

/** `floor compare`: logs in, a verdict on two systems or a leaderboard out. */
export async function runCompare(
  files: readonly LogFile[],
  options: RunCompareOptions = {},
): Promise<Outcome<CompareResult & Pick<RunLog, 'inputs' | 'checks'>>> {
  const { weights, human, warnings: aside } = await readSideTables(options);
  const log = await readRunLogs(files, options);
  const { inputs, checks } = log;
  const compared = compareSystems(
    { ...log, warnings: [...log.warnings, ...aside] },
    { ...pickOptions(compareOptions, options), weights, human },
  );
  const good = compared.passed || compared.verdict === null;
  const report = compareReport(compared, inputs, checks);
  return { result: { ...compared, inputs, checks }, good, report, files: [] };
}
