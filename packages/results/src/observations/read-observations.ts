import { groupBy, listSome, type Warning } from '@floor/core';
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
  return new LogImporter(
    {},
    { withText: true, table: observationTable, reads: ({ isTable }) => !isTable && !namesColumns },
  );
}

/** Harnesses' replies, with each run as a wave. Where each run has another model, they are one engine that changed. */
function asWaves(outputs: readonly LoggedOutput[], hasEngines: boolean): ImportedLog {
  const models = [...new Set(outputs.map(({ solver }) => solver))];
  const waves = groupBy(outputs, ({ run }) => run);
  const hasOneEach = [...waves.values()].every((wave) =>
    wave.every(({ solver }) => solver === wave[0]!.solver),
  );
  const isSwap = hasEngines && hasOneEach && models.length === waves.size && models.length > 1;

  const log = new ImportedLog(listSome([...waves.keys()], 2), 'harness');
  const rows = outputs.map(({ run, ...output }, at) => ({ ...output, wave: run, row: at + 1, score: null }));
  for (const row of numbered(rows, ({ task_id, solver, wave }) => [task_id, solver, wave]))
    log.rows.push({
      ...row,
      model: row.solver,
      solver: isSwap ? models.join(' / ') : hasEngines ? row.solver : 'engine',
    });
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
  const [tables, others] = [true, false].map((isTable) =>
    logs.filter(({ tool }) => (tool === 'table') === isTable),
  );
  if (others!.length === 0) return logs;
  const { outputs, warnings: own } = importer.outputs(others);
  warnings.push(...own);
  return [...tables!, asWaves(outputs, options.engineKey !== 'none')];
}
