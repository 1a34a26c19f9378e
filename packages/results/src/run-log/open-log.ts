import { pickOptions, type Records, type Row } from '@floor/core';
import { readLogs } from '../read-logs.js';
import type { ResultRow } from '../row.js';
import { logOptions, type ReadLogsOptions } from './options.js';
import type { RunLog } from './run-log.js';

/** Run-log rows, any other records or tables, or what `readLogs` made of a tool's files. */
export type LogInput = readonly ResultRow[] | Records | RunLog;

/** The keys of a `LogContext`. @internal */
export const CONTEXT_KEYS = [...Object.keys(logOptions), 'weights', 'human', 'clustered'];

/** @internal */
export const isRunLog = (input: unknown): input is RunLog =>
  typeof input === 'object' && input !== null && 'inputs' in input && 'cutOff' in input;

const AS_GIVEN = new Set(
  'task_id solver score run timestamp model pack setup benchmark category cluster derived error cost tokens pick'.split(
    ' ',
  ),
);

/** Records that have a run log's keys and nothing that needs reading; undefined for anything else. */
function ownRows(input: unknown): ResultRow[] | undefined {
  if (!Array.isArray(input)) return undefined;
  const has = (key: string): boolean => input.some((row: Row | null) => row?.[key] !== undefined);
  if (input.length > 0 && !['task_id', 'solver', 'score'].every(has)) return undefined;
  const needsReading =
    Object.keys((input[0] ?? {}) as Row).some((key) => !AS_GIVEN.has(key)) ||
    input.some((row: Row | null) => row?.error && (row.score ?? null) !== null);
  return needsReading ? undefined : (input as ResultRow[]);
}

/** Any input as a run log. Rows that already have its keys are taken as they are. @internal */
export function openLog(input: LogInput, options: ReadLogsOptions): RunLog {
  if (isRunLog(input)) return input;
  const reading = pickOptions(logOptions, options);
  const needsReading = Object.entries<unknown>(reading).some(
    ([key, value]) => key !== 'lowerIsBetter' && value !== undefined,
  );
  const rows = needsReading ? undefined : ownRows(input);
  if (!rows) return readLogs(input, reading);
  return { rows, inputs: [], benchmarks: [], checks: [], doubts: [], cutOff: [], warnings: [] };
}
