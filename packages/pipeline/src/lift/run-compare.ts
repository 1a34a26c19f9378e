import { type GivenOptions, pickOptions } from '@floor/core';
import { type InputFile, readTable } from '@floor/io';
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

export interface RunCompareOptions extends ReadLogsOptions, GivenOptions<typeof compareOptions> {
  /** A table of `task_id` and `weight`. */
  weights?: InputFile;
  /** People's labels of some tasks. */
  human?: InputFile;
}

/** `floor compare`: logs in, a verdict on two systems or a leaderboard out. */
export async function runCompare(
  files: readonly LogFile[],
  options: RunCompareOptions = {},
): Promise<Outcome<CompareResult & Pick<RunLog, 'inputs' | 'checks'>>> {
  const weights = options.weights && (await readTable(options.weights));
  const human = options.human && (await readTable(options.human));
  const log = await readRunLogs(files, options);
  const { inputs, checks } = log;
  const compared = compareSystems(
    { ...log, warnings: [...log.warnings, ...(weights?.warnings ?? [])] },
    { ...pickOptions(compareOptions, options), weights, human },
  );
  const good = compared.passed || compared.verdict === null;
  return {
    result: { ...compared, inputs, checks },
    good,
    report: compareReport(compared, inputs, checks),
    files: [],
  };
}
