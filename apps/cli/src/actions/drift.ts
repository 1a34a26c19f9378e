import { join } from 'node:path';
import { runDrift, type RunDriftOptions } from '@floor/pipeline/drift';
import type { Action } from '../command.js';

type Flags = Omit<RunDriftOptions, 'stopwords'> & { stopwords?: string; out?: string };

export const action: Action<Flags> = async (paths, { out, stopwords, ...options }, session) => {
  const files = await session.readAll(paths);
  const list = stopwords === undefined || stopwords === 'none' ? stopwords : await session.read(stopwords);
  const outcome = await runDrift(files, { ...options, stopwords: list }, session.controls);
  const release =
    out === undefined ? [] : outcome.files.map((file) => ({ ...file, name: join(out, file.name) }));
  return session.finish(outcome, release);
};
