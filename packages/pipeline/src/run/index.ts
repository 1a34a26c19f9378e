import type { JobControls } from '@floor/core';
import type { RunResult } from '@floor/lift';
import { runReport } from '@floor/report/lift';
import type { Outcome } from '../outcome.js';
import { captureWave } from './capture-wave.js';
import { loadPack, type PackFiles } from './load-pack.js';
import type { Outside } from './outside.js';
import type { RunOptions } from './plan.js';
import { scoreRun } from './score-run.js';

export { type FreezeOptions, freezePack } from './freeze.js';
export { lockNameOf, type PackFiles } from './load-pack.js';
export { AttemptError, type Candidate, type OpenLog, type Outside, type Reply } from './outside.js';
export type { RunOptions };

/** `floor run`: adds to a log whatever it lacks of these solvers on this pack. */
export async function runPack(
  files: PackFiles,
  options: RunOptions,
  outside: Outside,
  controls: JobControls = {},
): Promise<Outcome<RunResult>> {
  const { wave } = options;
  const pack = await loadPack(files, options, wave === undefined);
  const { solvers, warnings } = await (wave === undefined
    ? scoreRun(pack, options, outside, controls)
    : captureWave(pack, { ...options, wave }, outside, controls));
  const result: RunResult = {
    format: 'floor-run/1',
    pack: { file: pack.file, sha256: pack.hash, tasks: pack.tasks.length, frozen: pack.lock !== undefined },
    out: outside.log.file,
    wave: wave ?? null,
    solvers,
    warnings: [...pack.warnings, ...warnings],
  };
  return { result, good: solvers.every(({ errors }) => errors === 0), report: runReport(result), files: [] };
}
