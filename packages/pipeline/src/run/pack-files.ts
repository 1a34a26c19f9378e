import type { InputFile } from '@floor/io';
import { type Environment, readGiven, readIfThere } from '../environment.js';

export interface PackFiles {
  pack: InputFile;
  lock?: InputFile;
  labels?: InputFile;
}

/** The lock's name beside a pack. */
export const lockNameOf = (pack: string): string => `${pack.replace(/[\\/]+$/, '')}.lock.json`;

type How = { labelsFile?: string; lockFile?: string; split?: string; ignoreLock?: boolean };

/** Reads a pack, which may be a folder's split, with the lock beside it if there is one. */
export async function readPackFiles(
  environment: Environment,
  path: string,
  how: How = {},
): Promise<PackFiles> {
  const { labelsFile, lockFile, split, ignoreLock } = how;
  const { openDataset } = await import('../dataset/index.js');
  const lock = ignoreLock
    ? undefined
    : ((await readGiven(environment, lockFile)) ?? (await readIfThere(environment, lockNameOf(path))));
  const frozen =
    lock && environment.isFolder(path) ? (await import('./frozen-split.js')).frozenSplit(lock) : undefined;
  const { source: pack } = await openDataset(environment, path, { split: split ?? frozen, noTrain: true });
  return { pack, lock, labels: await readGiven(environment, labelsFile) };
}
