import { type GivenOptions, pickOptions } from '@floor/core';
import { planPower, powerOptions, type PowerResult, type ReadLogsOptions } from '@floor/lift';
import { powerReport } from '@floor/report/lift';
import type { LogFile } from '../log-files.js';
import type { Outcome } from '../outcome.js';
import { readRunLogs } from '../read-logs.js';
import { type SideFiles, readSideTables } from './side-tables.js';

/** `floor power`: a gain or a number of tasks in, and the other out. */
export async function runPower(
  files: readonly LogFile[],
  options: ReadLogsOptions & GivenOptions<typeof powerOptions> & Pick<SideFiles, 'weights'>,
): Promise<Outcome<PowerResult>> {
  const pilot = files.length > 0 ? await readRunLogs(files, options) : undefined;
  const { weights, warnings } = await readSideTables(options);
  const planned = planPower({ ...pickOptions(powerOptions, options), pilot, weights });
  const result = { ...planned, warnings: [...planned.warnings, ...warnings] };
  return { result, good: true, report: powerReport(result), files: [] };
}
