import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { distinct, listSome, onDisk, quote, refuse, sentences, systemFault, valueAt } from '@floor/core';
import type { OutputFile, Reservation } from '@floor/pipeline';
import { lock } from '@floor/runner/lock';
import type { Inputs } from './inputs.js';
import { type Change, finishSwap, hashAt, hashOf, hasUnfinishedSwap, liesIn, swap } from './swap.js';

const RECORD_FILE = '.floor-written.json';
const RECORD_FORMAT = 'floor-folder/1';

type Hashes = Record<string, string>;

const lockFolder = (folder: string): (() => void) =>
  lock(join(folder, '.floor-lock'), { code: 'folder_in_use', file: folder });

/** Finishes a killed run's swap in any folder that holds this path, so that what is read there is of one result. */
export function recoverAround(path: string): void {
  for (let folder = resolve(path); folder !== dirname(folder); folder = dirname(folder)) {
    if (!hasUnfinishedSwap(folder)) continue;
    const release = lockFolder(folder);
    try {
      finishSwap(folder);
    } finally {
      release();
    }
  }
}

/** By command, the files that it wrote. A damaged record vouches for nothing. */
function readRecord(path: string): Record<string, Hashes> {
  let record: unknown;
  try {
    record = JSON.parse(readFileSync(path, 'utf8'));
  } catch {
    return {};
  }
  const format = valueAt(record, 'format');
  if (format === RECORD_FORMAT) return { ...(valueAt(record, 'commands') as object) };
  const message = `Its format is ${quote(format)}. A later version of Floor may know it.`;
  refuse('unknown_format', message, { file: path });
}

/**
 * The folder that a command writes its result in, locked until the process ends. It records what was written, and
 * replaces or removes only those files, while they are unchanged.
 */
export class OutputFolder {
  private readonly record: Record<string, Hashes>;
  /** The files that may be replaced or removed, as they were before the work. */
  private readonly replaceable = new Map<string, string>();
  private isForced = false;

  constructor(
    readonly path: string,
    private readonly command: string,
    private readonly inputs: Inputs,
  ) {
    try {
      const made = mkdirSync(resolve(path), { recursive: true });
      const release = lockFolder(path);
      process.once('exit', () => {
        release();
        // A run that wrote nothing leaves no folder.
        for (let folder = resolve(path); made && folder.startsWith(made); folder = dirname(folder))
          if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
      });
      finishSwap(path);
    } catch (error) {
      throw systemFault(error, 'written', path);
    }
    this.record = readRecord(join(path, RECORD_FILE));
  }

  /** Whether it has a record of this command's files. */
  get isRecorded(): boolean {
    return Object.hasOwn(this.record, this.command);
  }

  /** Refuses what is in the way of the result. Otherwise it gives the files that are as Floor wrote them. */
  reserve({ names, recognised = {}, carried = [], kept = [], force = false }: Reservation): string[] {
    const written = { ...recognised, ...this.record[this.command] };
    const present = [...new Set([...Object.keys(written), ...names, ...carried])]
      .filter((name) => liesIn(this.path, name))
      .map((name) => ({ name, hash: hashAt(join(this.path, name)) }))
      .filter(({ name, hash }) => hash !== null && (hash === written[name] || !kept.includes(name)));
    const blocking = present.filter(
      ({ name, hash }) => hash === '' || !(force || hash === written[name] || carried.includes(name)),
    );
    this.refuseBlocking(
      blocking.map(({ name }) => name),
      written,
    );
    for (const { name, hash } of present) this.replaceable.set(name, hash!);
    this.isForced = force;
    return present.filter(({ name, hash }) => hash === written[name]).map(({ name }) => name);
  }

  /** A file's name in the folder, if it is there. */
  nameOf({ name }: OutputFile): string | undefined {
    const inner = relative(this.path, name);
    return liesIn(this.path, inner) ? inner.split(sep).join('/') : undefined;
  }

  /** Puts the result in the last one's place. A file that is not `ofResult` is swapped in with it, and not recorded. */
  write(files: readonly OutputFile[]): void {
    const contents = new Map(files.map((file) => [file.name, file]));
    const changes = [...new Set([...this.replaceable.keys(), ...contents.keys()])].map((name) => {
      const { content, ofResult = content === undefined } = contents.get(name) ?? ({} as Partial<OutputFile>);
      const will = content === undefined ? null : hashOf(content);
      return { name, content, ofResult, will, was: hashAt(join(this.path, name)) };
    });
    const due = changes.filter(({ was, will }) => was !== will);
    for (const { name } of due) this.inputs.protect(join(this.path, name));
    // An edit may have come while the work was going on.
    const isEdited = ({ name, was }: Change): boolean =>
      was !== null && (this.replaceable.get(name) ?? (this.isForced ? was : null)) !== was;
    const edited = due.filter((change) => change.ofResult && isEdited(change));
    this.refuseBlocking(distinct(edited, 'name'), Object.fromEntries(this.replaceable));

    const own = changes.filter(({ ofResult, will }) => ofResult && will !== null);
    const hashes = Object.fromEntries(own.map(({ name, will }) => [name, will]));
    const commands = { ...this.record, [this.command]: hashes };
    const content = `${JSON.stringify({ format: RECORD_FORMAT, commands }, null, 2)}\n`;
    const record = (): Change => ({ name: RECORD_FILE, was: hashAt(join(this.path, RECORD_FILE)), content });
    onDisk('written', this.path, () => swap(this.path, [...due, record()]));
  }

  private refuseBlocking(names: readonly string[], written: Hashes): void {
    if (names.length === 0) return;
    for (const name of names) this.inputs.protect(join(this.path, name));
    const listed = (cause: string, isWritten: boolean): string | false => {
      const some = names.filter((name) => Object.hasOwn(written, name) === isWritten);
      return some.length > 0 && `${cause}: ${listSome(some.map(quote), 20)}.`;
    };
    const message = sentences(
      'It holds files that this run would replace or remove.',
      listed(`Not from "floor ${this.command}"`, false),
      listed('Changed since Floor wrote them', true),
      'Move them, choose another `out`, or give `force` to lose them.',
    );
    refuse('files_in_the_way', message, { file: this.path, option: 'out' });
  }
}
