import { type Option, option, sha256, unlessRefused } from '@floor/core';
import type { InputFile } from '@floor/io';
import { type Environment, pathIn, readIfThere } from './environment.js';
import type { OutputFile } from './outcome.js';

/** The options of a job that writes its result in a folder. */
export const folderOptions = (help: string): { out: Option<string>; force: Option<boolean> } => ({
  out: option.text(help, { kind: 'output', value: 'dir' }),
  force: option.switch('replace or remove files in `out` that Floor did not write, or that were edited'),
});

/** The files of a result, placed in its folder. */
export const inFolder = (out: string, files: readonly OutputFile[]): OutputFile[] =>
  files.map((file) => ({ ...file, name: pathIn(out, file.name), ofResult: true }));

/** An environment whose reading does not protect a file from being replaced. */
export const unprotected = (environment: Environment): Environment => ({
  ...environment,
  read: (path) => environment.read(path, { replaceable: true }),
});

/** A file of the output folder, which reading does not protect from being replaced. */
export const readOutput = (
  environment: Environment,
  out: string,
  name: string,
): Promise<InputFile | undefined> => readIfThere(environment, pathIn(out, name), { replaceable: true });

/** The hashes of those of a folder's files that pass their own check, by name. */
export async function hashesOfPassing(
  environment: Environment,
  out: string,
  checks: Record<string, (file: InputFile) => boolean | Promise<boolean>>,
): Promise<Record<string, string>> {
  const hashes: Record<string, string> = {};
  for (const [name, passes] of Object.entries(checks)) {
    await unlessRefused(async () => {
      const file = await readOutput(environment, out, name);
      if (file && (await passes(file))) hashes[name] = sha256(file.bytes);
    });
  }
  return hashes;
}
