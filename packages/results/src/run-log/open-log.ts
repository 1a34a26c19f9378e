import { pickOptions, type Records, type Row, toText, valueAt } from '@floor/core';
import { PART_OF_BENCHMARK } from '../tables/log-benchmarks.js';
import { LOG_ROLES, logOptions, type ReadLogsOptions } from './options.js';
import { readLogs } from '../read-logs.js';
import type { RunLog } from './run-log.js';
import type { ResultRow } from '../row.js';

/** Run-log rows, any other records or tables, or what `readLogs` made of a tool's files. */
export type LogInput = readonly ResultRow[] | Records | RunLog;

/** The keys of a `LogContext`. @internal */
export const CONTEXT_KEYS = [...Object.keys(logOptions), 'weights', 'clustered'];

/** @internal */
export const isRunLog = (input: unknown): input is RunLog =>
  typeof input === 'object' && input !== null && 'inputs' in input && 'cutOff' in input;

const TAKEN_AS_GIVEN = ['category', 'task', ...LOG_ROLES.benchmark.names];

/** Records that already have a run log's keys; undefined for anything else. */
function ownRows(input: unknown): ResultRow[] | undefined {
  if (!Array.isArray(input)) return undefined;
  const has = (key: string): boolean => input.some((row: Row | null) => row?.[key] !== undefined);
  if (input.length > 0 && !['task_id', 'solver', 'score'].every(has)) return undefined;
  // Ids may start again in each `subject` or `split`, which only the importer finds out.
  const parts = Object.keys((input[0] ?? {}) as Row).filter((name) => PART_OF_BENCHMARK.test(name));
  if (parts.some((name) => !TAKEN_AS_GIVEN.includes(name)) && !has('cluster')) return undefined;
  const key = LOG_ROLES.benchmark.names.find(has);
  if (key === undefined || typeof valueAt(input[0], 'benchmark') === 'string') return input as ResultRow[];
  return input.map((row: ResultRow) => ({ ...row, benchmark: toText(valueAt(row, key)) }));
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
