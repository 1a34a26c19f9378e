import { InputError } from '@floor/core';
import { lockNameOf, type RunOptions, runPack } from '@floor/pipeline/run';
import type { Action } from '../command.js';
import { isSameFile } from '../disk/identity.js';
import { type CandidateFlags, outsideOf } from '../runner/candidate.js';
import { LogFile } from '../runner/log-file.js';
import { readPackFiles } from '../runner/pack-files.js';

interface Flags extends RunOptions, CandidateFlags {
  out?: string;
  labelsFile?: string;
  html?: string;
  markdown?: string;
  config?: string;
}

export const action: Action<Flags> = async ([path], flags, session) => {
  const {
    out = flags.wave === undefined ? 'runs.jsonl' : 'observations.jsonl',
    html,
    markdown,
    labelsFile,
  } = flags;
  const others = [path, lockNameOf(path!), labelsFile, flags.config, html, markdown];
  if (out === '-' || others.some((other) => other !== undefined && isSameFile(other, out))) {
    throw new InputError({
      code: 'output_is_input',
      file: out,
      message: 'The log needs a file of its own.',
      flag: '--out',
    });
  }
  const files = await readPackFiles(session, path!, { labelsFile });
  const { redact, ...solvers } = outsideOf(flags);
  const log = new LogFile(out, redact);
  try {
    if (log.wasCutOff) session.notice(`The last line of ${out} was cut off. That row is run again.`);
    const outside = { ...solvers, log, now: () => new Date().toISOString() };
    return await session.finish(await runPack(files, flags, outside, session.controls));
  } finally {
    log.close();
  }
};
