import { compareText, InputError, type JobControls } from '@floor/core';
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
      const buffer = await files
        .get(plain(path))
        ?.arrayBuffer()
        .catch(() => undefined);
      if (!buffer) throw new InputError({ code: 'unreadable_file', file: path, message: UNREADABLE });
      return { name: path, bytes: new Uint8Array(buffer) };
    },
    list: (path) =>
      isFolder(path)
        ? below(path)
            .filter((each) => !each.slice(plain(path).length).includes('/.'))
            .sort(byFolder)
        : [path],
    exists: (path) => files.has(plain(path)) || isFolder(path),
    isSameFile: (a, b) => plain(a) === plain(b),
    notice: () => undefined,
    now: () => new Date().toISOString(),
  };
}
