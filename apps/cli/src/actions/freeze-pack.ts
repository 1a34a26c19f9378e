import { InputError } from '@floor/core';
import { type FreezeOptions, freezePack } from '@floor/pipeline/run';
import type { Action } from '../command.js';
import { readPackFiles } from '../runner/pack-files.js';

export const action: Action<Omit<FreezeOptions, 'now'> & { labelsFile?: string }> = async (
  [path],
  flags,
  session,
) => {
  if (path === '-')
    throw new InputError({
      code: 'bad_flag',
      message: 'A lock goes beside its pack, so the pack must be a file.',
    });
  // A lock that is to be replaced is not read, since no input is ever overwritten.
  const files = await readPackFiles(session, path!, {
    labelsFile: flags.labelsFile,
    ignoreLock: flags.force,
  });
  const outcome = await freezePack(files, { ...flags, now: new Date().toISOString() });
  return session.finish(outcome, outcome.files);
};
