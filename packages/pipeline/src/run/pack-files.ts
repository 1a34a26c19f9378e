import type { InputFile } from '@floor/io';
import { type Environment, readGiven, readIfThere } from '../environment.js';

export interface PackFiles {
  pack: InputFile;
  lock?: InputFile;
  labels?: InputFile;
}

/** The lock's name beside a pack. */
export const lockNameOf = (pack: string): string => `${pack.replace(/[\\/]+$/, '')}.lock.json`;

/** Reads a pack, which may be a folder's split, with the lock beside it if there is one. */
export async function readPackFiles(
  environment: Environment,
  path: string,
  {
    labelsFile,
    lockFile,
    split,
    ignoreLock,
  }: { labelsFile?: string; lockFile?: string; split?: string; ignoreLock?: boolean } = {},
): Promise<PackFiles> {
  const { openDataset } = await import('../dataset/index.js');
  const lock = ignoreLock
    ? undefined
    : ((await readGiven(environment, lockFile)) ?? (await readIfThere(environment, lockNameOf(path))));
  const frozen =
    lock && environment.isFolder(path) ? (await import('./frozen-split.js')).frozenSplit(lock) : undefined;
  return {
    pack: (await openDataset(environment, path, { split: split ?? frozen, noTrain: true })).source,
    lock,
    labels: await readGiven(environment, labelsFile),
  };
}
