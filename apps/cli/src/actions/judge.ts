import { existsSync } from 'node:fs';
import { type JudgeFiles, type JudgeOptions, planLockName, runJudge } from '@floor/pipeline/judge';
import type { Action } from '../command.js';
import { isSameFile } from '../disk/identity.js';

type Flags = Omit<JudgeOptions, keyof JudgeFiles> & Partial<Record<keyof JudgeFiles, string>>;

export const action: Action<Flags> = async (paths, flags, session) => {
  const read = async (path: string | undefined) => (path === undefined ? undefined : session.read(path));
  const lock = flags.plan === undefined ? undefined : planLockName(flags.plan);

  // A folder may also hold the files that flags name, and people's labels would pass for judgments.
  const named = [flags.categories, flags.human, flags.plan, lock].filter((path) => path !== undefined);
  const files = (await session.readAll(paths)).filter(
    ({ name }) => paths.includes(name) || !named.some((path) => isSameFile(name, path)),
  );

  // BOAR keeps a run's decline flags in a second file.
  for (const traces of files.map(({ name }) => name.replace(/\.judgments\.jsonl$/, '.traces.jsonl'))) {
    if (files.some(({ name }) => name === traces) || !existsSync(traces)) continue;
    files.push(await session.read(traces));
    session.notice(`Also reading ${traces}`);
  }

  const options = {
    ...flags,
    categories: await read(flags.categories),
    human: await read(flags.human),
    plan: await read(flags.plan),
    lock: await read(lock !== undefined && existsSync(lock) ? lock : undefined),
  };
  return session.finish(await runJudge(files, options, session.controls));
};
