import { type GivenOptions, pickOptions } from '@floor/core';
import { type InputFile, readTable } from '@floor/io';
import { planPower, powerOptions, type PowerResult, type ReadLogsOptions } from '@floor/lift';
import { powerReport } from '@floor/report/lift';
import type { LogFile } from '../log-files.js';
import type { Outcome } from '../outcome.js';
import { readRunLogs } from '../read-logs.js';

/** `floor power`: a gain or a number of tasks in, and the other out. */
export async function runPower(
  files: readonly LogFile[],
  options: ReadLogsOptions & GivenOptions<typeof powerOptions> & { weights?: InputFile | undefined },
): Promise<Outcome<PowerResult>> {
  const pilot = files.length > 0 ? await readRunLogs(files, options) : undefined;
  const weights = options.weights && (await readTable(options.weights));
  const result = planPower({ ...pickOptions(powerOptions, options), pilot, weights });
  return { result, good: true, report: powerReport(result), files: [] };
}
