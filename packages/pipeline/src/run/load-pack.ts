import {
  checkOptions,
  hashJson,
  optionName,
  quote,
  refuse,
  sha256,
  unlessRefused,
  type Warning,
} from '@floor/core';
import { readJson } from '@floor/io';
import { type PackLock, parseLock, promptFor, type Setup, setupFor, type Task } from '@floor/lift';
import { type PackReader, readersFor } from '../migrations/pack.js';
import type { PackFiles } from './pack-files.js';
import { loadTasks } from './read-tasks.js';
import { type PackReading, packReadingOptions } from './reading.js';

export type PackOptions = PackReading & Partial<Setup>;

export interface LoadedPack {
  file: string;
  hash: string;
  tasks: Task[];
  reading: PackReading;
  setup: Setup;
  setupHash: string;
  promptOf: (task: Task) => string;
  lock: PackLock | undefined;
  warnings: Warning[];
}

const SETUP_OPTIONS = ['template', 'scorer', 'scorerCommand', 'answerPattern'] as const;

const READER: PackReader = { load: loadTasks, promptFor };

/** The pack's lock, if it has one. A pack that has changed since is refused. */
export function lockOf(files: PackFiles, hash: string): PackLock | undefined {
  const lock = files.lock && parseLock(readJson(files.lock), files.lock.name);
  if (!lock || lock.pack === hash) return lock;
  const message = `The pack has changed since it was frozen at ${lock.frozenAt}. Restore it, or freeze it again with ${optionName('force')} and start a new log.`;
  refuse('pack_changed', message, { file: files.pack.name });
}

async function readPack(reader: PackReader, files: PackFiles, options: PackOptions, scored: boolean) {
  const file = files.pack.name;
  const hash = sha256(files.pack.bytes);
  const lock = lockOf(files, hash);
  const reading = {
    ...(lock && checkOptions(packReadingOptions, lock.reading).options),
    ...checkOptions(packReadingOptions, options).options,
  };
  const changed = (message: string): never => refuse('setup_changed', message, { file: files.lock?.name });

  const given: Partial<Setup> = { ...(scored ? lock?.setup : { template: lock?.setup.template }) };
  for (const key of SETUP_OPTIONS) {
    if (options[key] === undefined) continue;
    if (lock && options[key] !== lock.setup[key])
      changed(`${optionName(key)} differs from what was frozen: ${quote(lock.setup[key])}.`);
    Object.assign(given, { [key]: options[key] });
  }
  // A lock may come from anyone, so a command in it is compared and never run.
  const again = `Give it again: ${optionName('scorerCommand', given.scorerCommand)}.`;
  if (given.scorerCommand !== options.scorerCommand)
    changed(`The pack was frozen with a scorer command. ${again}`);
  const { tasks, warnings } = await reader.load(files, { ...reading, ...given }, scored);
  if (given.scorerCommand === undefined && !tasks[0]!.options) given.scorer ??= reader.scorer;
  const setup = lock && scored ? lock.setup : setupFor(tasks, given, file);
  const setupHash = hashJson({ tasks, setup });
  if (lock && scored && setupHash !== lock.setupHash)
    changed('These options read other tasks than the frozen ones.');
  const promptOf = (task: Task): string => reader.promptFor(task, setup.template);
  return { file, hash, tasks, reading, setup, setupHash, promptOf, lock, warnings };
}

/**
 * A pack with its setup. A frozen pack takes both from its lock, and refuses options that differ from it. `begunWith` is
 * the hash of the setup that a log or a lock already has.
 */
export async function loadPack(
  files: PackFiles,
  options: PackOptions,
  { scored = true, begunWith }: { scored?: boolean; begunWith?: unknown } = {},
): Promise<LoadedPack> {
  const lock = lockOf(files, sha256(files.pack.bytes));
  const wanted = lock?.setupHash ?? begunWith;
  const readers = readersFor(lock, READER);
  for (const reader of wanted === undefined ? [] : readers) {
    const pack = await unlessRefused(() => readPack(reader, files, options, true));
    if (pack?.setupHash === wanted) return scored ? pack! : readPack(reader, files, options, false);
  }
  return readPack(readers[0]!, files, options, scored);
}
