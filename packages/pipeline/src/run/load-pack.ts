import { READING_REVISION } from '@floor/certify';
import {
  checkOptions,
  hashJson,
  InputError,
  optionName,
  quote,
  type Row,
  sha256,
  type Warning,
} from '@floor/core';
import { readJson } from '@floor/io';
import {
  type PackLock,
  parseLock,
  promptFor,
  type Setup,
  setupFor,
  type Task,
  templateColumns,
} from '@floor/lift';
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

/** The first reading fills in `{input}` and `{options}`, and leaves all other braces as they are, doubled ones too. */
function firstPromptFor(task: Task, template: string): string {
  const prompt = template.replace(/\{(input|options)\}/g, (mark) => promptFor(task, mark));
  return task.input === '' ? prompt.trimStart() : prompt;
}

/** The pack's lock, if it has one. A pack that has changed since is refused. */
export function lockOf(files: PackFiles, hash: string): PackLock | undefined {
  const lock = files.lock && parseLock(readJson(files.lock), files.lock.name);
  if (!lock || lock.pack === hash) return lock;
  const message = `The pack has changed since it was frozen at ${lock.frozenAt}. Restore it, or freeze it again with ${optionName('force')} and start a new log.`;
  throw new InputError({ code: 'pack_changed', file: files.pack.name, message });
}

/** A pack with its setup. A frozen pack takes both from its lock, and refuses options that differ from it. */
export async function loadPack(files: PackFiles, options: PackOptions, scored = true): Promise<LoadedPack> {
  const file = files.pack.name;
  const hash = sha256(files.pack.bytes);
  const lock = lockOf(files, hash);
  // A lock that names no revision of the reading is older than they are.
  const frozen = lock && { readingRevision: 1, ...checkOptions(packReadingOptions, lock.reading).options };
  const reading = {
    readingRevision: READING_REVISION,
    ...frozen,
    ...checkOptions(packReadingOptions, options).options,
  };
  const refuse = (message: string): never => {
    throw new InputError({ code: 'setup_changed', file: files.lock?.name, message });
  };

  const given: Partial<Setup> = { ...(scored ? lock?.setup : { template: lock?.setup.template }) };
  for (const key of SETUP_OPTIONS) {
    if (options[key] === undefined) continue;
    if (lock && options[key] !== lock.setup[key])
      refuse(`${optionName(key)} differs from what was frozen: ${quote(lock.setup[key])}.`);
    Object.assign(given, { [key]: options[key] });
  }
  // A lock may come from anyone, so a command in it is compared and never run.
  if (given.scorerCommand !== options.scorerCommand) {
    refuse(
      `The pack was frozen with a scorer command. Give it again: ${optionName('scorerCommand', given.scorerCommand)}.`,
    );
  }
  // A lock's hash has settled what its targets are.
  const settled = lock && { targetLists: 'any' as const };
  const { tasks, warnings } = await loadTasks(files, { ...settled, ...reading, ...given }, scored);
  const isFirstReading = reading.readingRevision === 1;
  if (isFirstReading && given.scorerCommand === undefined && !tasks[0]!.options) given.scorer ??= 'exact';
  const setup = lock && scored ? lock.setup : setupFor(tasks, given, file);
  // Without a lock, `setupFor` has refused such a template.
  const unfilled = isFirstReading && templateColumns(setup.template).find(({ required }) => required);
  if (unfilled) {
    const message = `The pack was frozen before templates took columns, so {${unfilled.name}} is sent as it stands. To fill it in, freeze the pack again and start a new log.`;
    warnings.push({ code: 'template_not_filled', message });
  }
  const setupHash = hashJson({ tasks, setup });
  if (lock && scored && setupHash !== lock.setupHash)
    refuse('These options read other tasks than the frozen ones.');
  const promptOf = (task: Task): string =>
    (isFirstReading ? firstPromptFor : promptFor)(task, setup.template);
  return { file, hash, tasks, reading, setup, setupHash, promptOf, lock, warnings };
}

/** A pack as the log that it goes on with read it, which may have been by an earlier revision of the reading. */
export async function loadPackForLog(
  files: PackFiles,
  options: PackOptions,
  rows: readonly Row[],
): Promise<LoadedPack> {
  const begunWith = rows.find((row) => row.setup !== undefined)?.setup;
  const present = loadPack(files, options);
  if (begunWith === undefined || files.lock || options.readingRevision !== undefined) return present;
  if ((await present.catch(unlessInputError))?.setupHash === begunWith) return present;
  const first = await loadPack(files, { ...options, readingRevision: 1 }).catch(unlessInputError);
  if (!first || first.setupHash !== begunWith) return present;
  const message = `The log was begun when Floor read ${first.file} otherwise, and goes on with that reading. For the present one, choose another ${optionName('out')}.`;
  return { ...first, warnings: [...first.warnings, { code: 'earlier_reading', message }] };
}

function unlessInputError(error: unknown): undefined {
  if (!(error instanceof InputError)) throw error;
}
