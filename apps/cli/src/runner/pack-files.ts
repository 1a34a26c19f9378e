import { existsSync } from 'node:fs';
import { lockNameOf, type PackFiles } from '@floor/pipeline/run';
import type { Session } from '../session.js';

/** Reads a pack, with the lock beside it if there is one. */
export async function readPackFiles(
  session: Session,
  path: string,
  { labelsFile, ignoreLock }: { labelsFile?: string; ignoreLock?: boolean } = {},
): Promise<PackFiles> {
  return {
    pack: await session.read(path),
    lock: !ignoreLock && existsSync(lockNameOf(path)) ? await session.read(lockNameOf(path)) : undefined,
    labels: labelsFile === undefined ? undefined : await session.read(labelsFile),
  };
}
