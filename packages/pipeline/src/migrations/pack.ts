// Locks and logs hold a hash of their tasks, so they go on with the reading that gives that hash.
import { findColumn, type Warning } from '@floor/core';
import { type PackLock, promptFor, readTasks, type Task } from '@floor/lift';
import { readSplit } from '../dataset/index.js';
import type { PackFiles } from '../run/pack-files.js';
import { loadTasks, type Options, packColumns, tasksOf, usual } from '../run/read-tasks.js';
import { loadAsFirstRead } from './benchmark.js';

/** How a file becomes tasks, and a task a prompt. */
export interface PackReader {
  load(files: PackFiles, options: Options, scored: boolean): Promise<{ tasks: Task[]; warnings: Warning[] }>;
  promptFor(task: Task, template: string): string;
  /** The scorer of free answers, where it is not chosen by the targets. */
  scorer?: 'exact';
}

/** The second release took every list for several accepted answers, and numbered a benchmark's rows. */
const second = (defaults: Options): PackReader => ({
  load: (files, options, scored) => loadTasks(files, { targetLists: 'any', ...defaults, ...options }, scored),
  promptFor,
});

/** The first release read no list in a sheet, showed no passage, and filled in only `{input}` and `{options}`. */
const FIRST_READER: PackReader = {
  async load({ pack, labels }, options, scored) {
    const table = await readSplit(pack, { ...options, skipMedia: false });
    const has = (...names: string[]): boolean => findColumn(table, ...names) !== undefined;
    const { choicesKey, rightKey, textKey, labelKey, answerKey, inputKey, targetKey, questionKey } = options;
    const isPlain =
      !scored ||
      (inputKey ?? targetKey) !== undefined ||
      (!has('choices', 'options') &&
        (has('input') || (has('target') && has('question', 'prompt', 'task_id'))));
    if (isPlain && !(labels ?? choicesKey ?? rightKey ?? textKey ?? labelKey ?? answerKey)) {
      const keys = { ...options, inputKey: inputKey ?? questionKey ?? usual(table, 'input') };
      return { tasks: readTasks(table, keys, scored), warnings: [...table.warnings] };
    }
    const own = has('choices', 'options') ? packColumns(table, options) : {};
    const { benchmark } = await loadAsFirstRead(pack, labels, { ...own, ...options });
    return { tasks: tasksOf(benchmark, options), warnings: [...table.warnings] };
  },
  promptFor(task, template) {
    const prompt = template.replace(/\{(input|options)\}/g, (mark) => promptFor(task, mark));
    return task.input === '' ? prompt.trimStart() : prompt;
  },
  scorer: 'exact',
};

/** The readers to try, in order. The second release's locks mark their reading, and later ones their scorers. */
export function readersFor(lock: PackLock | undefined, current: PackReader): PackReader[] {
  const isFirst = lock && !('readingRevision' in lock.reading) && lock.scorerRevision === undefined;
  return isFirst ? [FIRST_READER] : [current, second({}), second({ idKey: 'none' }), FIRST_READER];
}
