import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { onDisk, refuse } from '@floor/core';
import type { OutputFile } from '@floor/pipeline';
import type { Flag } from '../command.js';
import { realPath } from './identity.js';
import type { Inputs } from './inputs.js';
import type { OutputFolder } from './output-folder.js';

interface Target extends OutputFile {
  /** Where the bytes go, with links followed. */
  path: string;
  /** A device or a pipe, such as /dev/stdout, is written to and never replaced. */
  isStream: boolean;
}

const draftOf = (path: string): string => join(dirname(path), `.${basename(path)}.${process.pid}.new`);

function checkWritable(name: string): void {
  onDisk('written', name, () => {
    let place = resolve(name);
    while (!existsSync(place)) place = dirname(place);
    accessSync(statSync(place).isFile() ? dirname(realpathSync(place)) : place, constants.W_OK);
  });
}

/** Refuses a place that cannot be written to before the work starts, and not after it. */
export function checkOutputs(flags: readonly Flag[], given: Record<string, unknown>): void {
  for (const { kind, key } of flags) if (kind === 'output' && key in given) checkWritable(String(given[key]));
}

function locate(file: OutputFile, inputs: Inputs): Target {
  const stats = onDisk('written', file.name, () =>
    statSync(file.name, { bigint: true, throwIfNoEntry: false }),
  );
  if (!stats) return { ...file, path: realPath(file.name), isStream: false };
  if (!file.ofResult) inputs.protect(file.name);
  if (stats.isDirectory())
    refuse('unwritable_file', 'It cannot be written: it is a folder.', { file: file.name });
  return { ...file, path: stats.isFile() ? realpathSync(file.name) : file.name, isStream: !stats.isFile() };
}

/**
 * Writes a command's files. Those outside its folder are written beside their places first, so that a failure changes
 * none of them. It is synchronous, so no signal handler runs half way.
 */
export function writeAll(files: readonly OutputFile[], inputs: Inputs, folder?: OutputFolder): void {
  const targets = files.map((file) => locate(file, inputs));
  const twice = targets.find(({ path }, i) => targets.findIndex((other) => other.path === path) < i);
  if (twice) refuse('output_twice', 'Two outputs have this path.', { file: twice.name });

  const regular = targets.filter(({ isStream }) => !isStream);
  const loose = regular.filter((file) => folder?.nameOf(file) === undefined);
  const astray = loose.find(({ ofResult }) => ofResult);
  if (astray) refuse('unwritable_file', 'A link leads it out of the output folder.', { file: astray.name });
  try {
    for (const { name, path, content } of loose) {
      onDisk('written', name, () => {
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(draftOf(path), content);
      });
    }
    for (const { name, path, content, isStream } of targets)
      if (isStream) onDisk('written', name, () => writeFileSync(path, content));
    const inFolder = regular.filter((file) => !loose.includes(file));
    folder?.write(inFolder.map((file) => ({ ...file, name: folder.nameOf(file)! })));
    for (const { name, path } of loose) onDisk('written', name, () => renameSync(draftOf(path), path));
  } finally {
    for (const { path } of loose) if (existsSync(draftOf(path))) rmSync(draftOf(path));
  }
}
