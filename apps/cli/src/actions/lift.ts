import { existsSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { lmEvalResultsFile } from '@floor/lift';
import { runLift, type RunLiftOptions } from '@floor/pipeline/lift';
import type { Action } from '../command.js';
import { isSameFile } from '../disk/identity.js';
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
  const files = await session.readAll(paths);
  for (const results of new Set(files.flatMap(({ name }) => lmEvalResultsFile(name) ?? []))) {
    const given = files.some(({ name }) => isSameFile(name, results));
    if (!given && existsSync(results)) files.push(await session.read(results));
  }
  return session.finish(await runLift(files, { ...flags, pack }, session.controls));
};
