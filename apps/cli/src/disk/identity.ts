import { type BigIntStats, existsSync, fstatSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

/** The same for every name and link of one file. */
export const identity = ({ dev, ino }: BigIntStats): string => `${dev}:${ino}`;

/** The absolute path with its links followed, as far as it exists. */
export function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPath(dirname(resolve(path))), basename(path));
}

function identityAt(path: string): string {
  if (path === '-') return identity(fstatSync(0, { bigint: true }));
  return existsSync(path) ? identity(statSync(path, { bigint: true })) : realPath(path);
}

/** Whether two paths lead to one file, which need not exist yet. `-` is stdin. */
export const isSameFile = (a: string, b: string): boolean => identityAt(a) === identityAt(b);
