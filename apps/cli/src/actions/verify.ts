import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '@floor/core';
import { runVerify, SPLIT_FILE_NAMES } from '@floor/pipeline/certify';
import type { Action } from '../command.js';

interface Flags {
  source?: string;
  with?: string[];
}

/** The rows that were written with a certificate, as far as they still lie beside it. */
function outputsBeside(certificate: string): string[] {
  if (basename(certificate) !== 'certificate.json') return [];
  return SPLIT_FILE_NAMES.map((name) => join(dirname(certificate), name)).filter(existsSync);
}

export const action: Action<Flags> = async ([path], flags, session) => {
  if (flags.source === undefined)
    throw new InputError({
      code: 'missing_flag',
      message: 'Name the benchmark that was certified with --source.',
    });
  const isFolder = existsSync(path!) && statSync(path!).isDirectory();
  const certificate = isFolder ? join(path!, 'certificate.json') : path!;
  const files = {
    certificate: await session.read(certificate),
    inputs: await session.readAll([flags.source, ...(flags.with ?? [])]),
    outputs: await session.readAll(outputsBeside(certificate)),
  };
  return session.finish(await runVerify(files, session.controls));
};
