import { join } from 'node:path';
import { InputError } from '@floor/core';
import { runCertify, type RunCertifyOptions, SPLIT_FILE_NAMES } from '@floor/pipeline/certify';
import type { Action } from '../command.js';

interface Flags extends Omit<RunCertifyOptions, 'issuedAt'> {
  out?: string;
  source?: string;
  labelsFile?: string;
  readerScores?: string[];
  scores?: string[];
}

export const action: Action<Flags> = async ([file], flags, session) => {
  const { out, source, labelsFile, readerScores = [], scores = [] } = flags;
  if (out === undefined)
    throw new InputError({ code: 'missing_flag', message: 'Name a folder for the certificate with --out.' });
  const given = await session.read(file!);
  const files = {
    ...(source === undefined ? { source: given } : { source: await session.read(source), subset: given }),
    labels: labelsFile === undefined ? undefined : await session.read(labelsFile),
    readerScores: await session.readAll(readerScores),
    scores: await session.readAll(scores),
  };
  const outcome = await runCertify(files, { ...flags, issuedAt: new Date().toISOString() }, session.controls);
  const outputs = outcome.files.map(({ name, content }) => ({ name: join(out, name), content }));
  return session.finish(
    outcome,
    outputs,
    SPLIT_FILE_NAMES.map((name) => join(out, name)),
  );
};
