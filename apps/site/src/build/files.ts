import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const SITE = fileURLToPath(new URL('../..', import.meta.url));
export const REPOSITORY = join(SITE, '../..');

/** The files in a folder and below, as sorted paths from `root` with forward slashes. */
export function filesUnder(root: string, folder: string): string[] {
  if (!existsSync(join(root, folder))) return [];
  return readdirSync(join(root, folder))
    .flatMap((name) => (name.startsWith('.') ? [] : `${folder}/${name}`))
    .flatMap((path) => (statSync(join(root, path)).isDirectory() ? filesUnder(root, path) : path))
    .sort();
}

export function writeFile(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}
