import { type Records, tablesOf } from '@floor/core';
import type { LogSource } from './format.js';
import { LogImporter } from './log-importer.js';
import type { ReadLogsOptions } from './run-log/options.js';
import type { RunLog } from './run-log/run-log.js';

/**
 * Whether parsed JSON is a file of one of the tools that are read without keys.
 *
 * @example
 * isToolLog({ file: 'run.json', content: { resolved_ids: [], unresolved_ids: [] } }); // true
 */
export const isToolLog = (source: LogSource): boolean => new LogImporter().formatOf(source) !== undefined;

/** @internal */
export const areSources = (input: unknown): input is readonly LogSource[] =>
  Array.isArray(input) &&
  input.every(
    (each: Partial<LogSource> | null) => typeof each?.file === 'string' && Object.hasOwn(each, 'content'),
  );

/** Adds parsed files, tables or plain records to an importer. @internal */
export function importAll(importer: LogImporter, input: readonly LogSource[] | Records): LogImporter {
  const sources = areSources(input)
    ? input
    : tablesOf(input).map(({ file, rows, columns }) => ({ file, content: rows, columns }));
  for (const source of sources) importer.add(source);
  return importer;
}

/**
 * Reads parsed files of any of the known tools, tables or plain records as one run log.
 *
 * @example
 * readLogs([{ id: 1, model: 'a', correct: true }]).rows; // [{ task_id: '1', solver: 'a', score: 1 }]
 */
export function readLogs(input: readonly LogSource[] | Records, options: ReadLogsOptions = {}): RunLog {
  return importAll(new LogImporter(options), input).runLog();
}
