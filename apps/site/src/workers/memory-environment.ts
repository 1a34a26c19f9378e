import { compareText, type JobControls, refuse } from '@floor/core';
import type { Environment } from '@floor/pipeline';

const UNREADABLE = 'It cannot be read: it is missing, is too large, or has changed. Choose it again.';

const plain = (path: string): string => path.replace(/^(\.\/)+|\/$/g, '');

// A slash sorts first, so that the order is that of walking the folders on a disk.
const byFolder = (a: string, b: string): number =>
  compareText(a.replaceAll('/', '\0'), b.replaceAll('/', '\0'));

/** The dropped files as a job's whole world. */
export function memoryEnvironment(files: ReadonlyMap<string, File>, controls: JobControls = {}): Environment {
  const below = (folder: string): string[] =>
    [...files.keys()].filter((path) => path.startsWith(`${plain(folder)}/`));
  const isFolder = (path: string): boolean => below(path).length > 0;
  return {
    controls,
    isFolder,
    async read(path) {
      const file = files.get(plain(path));
      const buffer = await file?.arrayBuffer().catch(() => undefined);
      if (!buffer) refuse('unreadable_file', UNREADABLE, { file: path });
      return { name: path, bytes: new Uint8Array(buffer) };
    },
    list(path) {
      const isShown = (each: string): boolean => !each.slice(plain(path).length).includes('/.');
      return isFolder(path) ? below(path).filter(isShown).sort(byFolder) : [path];
    },
    exists: (path) => files.has(plain(path)) || isFolder(path),
    isSameFile: (a, b) => plain(a) === plain(b),
    notice: () => undefined,
    now: () => new Date().toISOString(),
  };
}
