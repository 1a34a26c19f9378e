import type { JobControls } from '@floor/core';
import type { RunResult } from '@floor/lift';
import { runReport } from '@floor/report/lift';
import type { RunEnvironment } from '../models/with-log.js';
import type { Outcome } from '../outcome.js';
import { captureWave } from './capture-wave.js';
import { loadPack } from './load-pack.js';
import type { PackFiles } from './pack-files.js';
import type { RunOptions } from './plan.js';
import { scoreRun } from './score-run.js';

export { freezePack } from './freeze.js';

/** The time to the second, or to the millisecond where a wave has that second already. */
function timeOfWave({ now, log }: RunEnvironment): string {
  const time = now();
  const second = time.replace(/\.\d+/, '');
  return log.rows.some(({ wave }) => wave === second) ? time : second;
}

/** `floor run`: adds to a log whatever it lacks of these solvers on this pack. */
export async function runPack(
  files: PackFiles,
  options: RunOptions,
  environment: RunEnvironment,
  controls: JobControls = {},
): Promise<Outcome<RunResult>> {
  const wave = options.wave === 'now' ? timeOfWave(environment) : options.wave;
  const begunWith = environment.log.rows.find((row) => row.setup !== undefined)?.setup;
  const pack = await loadPack(files, options, { scored: wave === undefined, begunWith });
  const { solvers, warnings } = await (wave === undefined
    ? scoreRun(pack, options, environment, controls)
    : captureWave(pack, { ...options, wave }, environment, controls));
  const result: RunResult = {
    format: 'floor-run/1',
    pack: { file: pack.file, sha256: pack.hash, tasks: pack.tasks.length, frozen: pack.lock !== undefined },
    out: environment.log.file,
    wave: wave ?? null,
    solvers,
    warnings: [...pack.warnings, ...warnings],
  };
  const good = solvers.every(({ errors, cutOff = 0, filtered = 0 }) => errors + cutOff + filtered === 0);
  return { result, good, report: runReport(result), files: [] };
}
