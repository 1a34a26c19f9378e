import { setFlagsFromString } from 'node:v8';
import { runLift, type RunLiftOptions } from '@floor/pipeline/lift';
import type { Action } from '../command.js';
import { readPackFiles } from '../runner/pack-files.js';

export const action: Action<Omit<RunLiftOptions, 'pack'> & { pack?: string }> = async (
  paths,
  flags,
  session,
) => {
  // Left alone, V8 lets the heap grow to four times what a large log needs before it collects.
  setFlagsFromString('--heap-growing-percent=30');
  const pack =
    flags.pack === undefined
      ? undefined
      : await readPackFiles(session, flags.pack.replace(/\.lock\.json$/, ''));
  return session.finish(await runLift(await session.readAll(paths), { ...flags, pack }, session.controls));
};
