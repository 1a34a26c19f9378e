// Replaces a folder's files as one step. The new ones are staged, and a journal then commits to the swap: before the
// journal exists the old result stands, and after it any run can finish the new one.
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { realPath } from './identity.js';

const STAGE = '.floor-swap';
const JOURNAL = 'journal.json';

/** One file of a swap. With no content, it is removed. */
export interface Change {
  name: string;
  /** Its hash before the swap, or null if it is not there. */
  was: string | null;
  content?: Uint8Array | string;
}

type Step = Omit<Change, 'content'> & { removes: boolean };

export const hashOf = (content: Uint8Array | string): string =>
  createHash('sha256').update(content).digest('hex');

/** The hash of what lies at a path: null for nothing, and an empty text for what is not a file. */
export function hashAt(path: string): string | null {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats ? (stats.isFile() ? hashOf(readFileSync(path)) : '') : null;
}

/** A folder may come from anyone, so no name in its record or journal may lead out of it. */
export const liesIn = (folder: string, name: string): boolean =>
  join(realPath(dirname(join(folder, name))), sep).startsWith(join(realPath(folder), sep));

export const hasUnfinishedSwap = (folder: string): boolean => existsSync(join(folder, STAGE, JOURNAL));

function removeEmptyFolders(folder: string, name: string): void {
  for (let inner = dirname(name); inner !== '.'; inner = dirname(inner)) {
    const path = join(folder, inner);
    if (!existsSync(path)) continue;
    if (readdirSync(path).length > 0) return;
    rmdirSync(path);
  }
}

/** Finishes a swap that was committed, and discards one that was not. A file that has been edited since stays. */
export function finishSwap(folder: string): void {
  const stage = join(folder, STAGE);
  const journal = join(stage, JOURNAL);
  const steps = existsSync(journal) ? (JSON.parse(readFileSync(journal, 'utf8')) as Step[]) : [];
  for (const [index, { name, was, removes }] of steps.entries()) {
    const [path, staged] = [join(folder, name), join(stage, String(index))];
    if (!liesIn(folder, name) || ![was, null].includes(hashAt(path))) continue;
    if (removes) {
      rmSync(path, { force: true });
      removeEmptyFolders(folder, name);
    } else if (existsSync(staged)) {
      mkdirSync(dirname(path), { recursive: true });
      renameSync(staged, path);
    }
  }
  rmSync(stage, { recursive: true, force: true });
}

export function swap(folder: string, changes: readonly Change[]): void {
  const stage = (name: string): string => join(folder, STAGE, name);
  const steps = changes.map(({ name, was, content }): Step => ({
    name,
    was,
    removes: content === undefined,
  }));
  try {
    mkdirSync(stage(''));
    for (const [index, { content }] of changes.entries())
      if (content !== undefined) writeFileSync(stage(String(index)), content, { flush: true });
    writeFileSync(stage('draft'), JSON.stringify(steps), { flush: true });
    renameSync(stage('draft'), stage(JOURNAL));
  } finally {
    finishSwap(folder);
  }
}
