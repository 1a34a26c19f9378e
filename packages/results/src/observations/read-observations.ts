import { distinct, groupBy, listSome, type Warning } from '@floor/core';
import type { Format } from '../format.js';
import { ImportedLog } from '../imported-log.js';
import { LogImporter } from '../log-importer.js';
import type { LoggedOutput } from '../run-log/run-log.js';
import { numbered } from '../run-log/separate-runs.js';
import { observationTable } from '../tables/observations.js';
import type { ObservationOptions } from './roles.js';

/** An importer for `readObservations`. Whoever names a log's fields means it to be read as a table. @internal */
export function observationImporter({ idKey, textKey, waveKey }: ObservationOptions): LogImporter {
  const namesColumns = (idKey ?? textKey ?? waveKey) !== undefined;
  // A judge's files hold no replies.
  const reads = ({ isTable }: Format<unknown>): boolean => !isTable && !namesColumns;
  return new LogImporter({}, { withText: true, table: observationTable, reads });
}

/** Harnesses' replies, with each run as a wave. Where each run has another model, they are one engine that changed. */
function asWaves(outputs: readonly LoggedOutput[], hasEngines: boolean): ImportedLog {
  const models = distinct(outputs, 'solver');
  const waves = groupBy(outputs, ({ run }) => run);
  const hasOneEach = [...waves.values()].every((wave) => distinct(wave, 'solver').length === 1);
  const isSwap = hasEngines && hasOneEach && models.length === waves.size && models.length > 1;

  const log = new ImportedLog(listSome([...waves.keys()], 2), 'harness');
  const rows = outputs.map(({ run, ...output }, at) => ({ ...output, wave: run, row: at + 1, score: null }));
  const engineOf = (model: string): string => (isSwap ? models.join(' / ') : hasEngines ? model : 'engine');
  for (const row of numbered(rows, ({ task_id, solver, wave }) => [task_id, solver, wave]))
    log.rows.push({ ...row, model: row.solver, solver: engineOf(row.solver) });
  return log;
}

/**
 * The files of an `observationImporter`, with a wave in every row. A row with no output is a request that failed.
 * @internal
 */
export function readObservations(
  importer: LogImporter,
  options: ObservationOptions,
  warnings: Warning[],
): ImportedLog[] {
  const logs = importer.join(options, warnings);
  const others = logs.filter(({ tool }) => tool !== 'table');
  if (others.length === 0) return logs;
  const { outputs, warnings: own } = importer.outputs(others);
  warnings.push(...own);
  return [...logs.filter(({ tool }) => tool === 'table'), asWaves(outputs, options.engineKey !== 'none')];
}
