import { runLift, type RunLiftOptions } from '@floor/pipeline/lift';
import type { Action } from '../command.js';
import { readPackFiles } from '../runner/pack-files.js';

export const action: Action<Omit<RunLiftOptions, 'pack'> & { pack?: string }> = async (
  paths,
  flags,
  session,
) => {
  const pack =
    flags.pack === undefined
      ? undefined
      : await readPackFiles(session, flags.pack.replace(/\.lock\.json$/, ''));
  return session.finish(await runLift(await session.readAll(paths), { ...flags, pack }, session.controls));
};
