import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { compareText, type JobControls, onDisk, type Progress, refuse } from '@floor/core';
import type { Environment } from '@floor/pipeline';
import { isSameFile } from './disk/identity.js';
import type { Host } from './host.js';

const isFolder = (path: string): boolean => path !== '-' && existsSync(path) && statSync(path).isDirectory();

function filesBelow(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.'))
    .sort((a, b) => compareText(a.name, b.name))
    .flatMap((entry) =>
      entry.isDirectory() ? filesBelow(join(folder, entry.name)) : join(folder, entry.name),
    );
}

function list(path: string): string[] {
  const files = onDisk('read', path, () => (isFolder(path) ? filesBelow(path) : [path]));
  return files.length > 0 ? files : refuse('empty_folder', 'The folder holds no files.', { file: path });
}

/** The disk and the terminal, as a job sees them. */
export function environmentOf(host: Host, controls: JobControls): Environment {
  // Some jobs report each of a million steps, and the bar shows whole percents.
  let shown = '';
  const onProgress = (progress: Progress): void => {
    const state = `${progress.stage} ${Math.round((100 * progress.done) / progress.total)}`;
    if (state !== shown) host.progress(progress);
    shown = state;
  };
  return {
    controls: { ...controls, onProgress },
    read: (path, how) => host.read(path, how?.replaceable),
    list,
    exists: existsSync,
    isFolder,
    isSameFile,
    notice: (message) => void host.notice(message),
    now: () => new Date().toISOString(),
  };
}
