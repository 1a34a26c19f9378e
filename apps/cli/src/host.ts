import { setImmediate } from 'node:timers/promises';
import { listSome, type Progress } from '@floor/core';
import type { InputFile } from '@floor/io';
import type { OutputFile, Reservation } from '@floor/pipeline';
import { Inputs } from './disk/inputs.js';
import { OutputFolder, recoverAround } from './disk/output-folder.js';
import { writeAll } from './disk/outputs.js';
import type { Terminal } from './terminal.js';

/** What a command asks of the main thread. Only plain data passes, so that it can be asked from another. */
export interface Host {
  configure(settings: { quiet?: boolean; json?: boolean }): unknown;
  /** Makes the inputs whole after a killed run, and takes the output folder. It says whether that has a record. */
  begin(paths: readonly string[], out?: { path: string; command: string }): Promise<boolean> | boolean;
  reserve(reservation: Reservation): Promise<string[]> | string[];
  read(path: string, replaceable?: boolean): Promise<InputFile>;
  notice(message: string): unknown;
  progress(progress: Progress): unknown;
  /** Writes all of the files or none, and then prints the text. */
  deliver(text: string, files: readonly OutputFile[]): Promise<void>;
}

export function hostOf(terminal: Terminal, signal: AbortSignal): Host {
  const inputs = new Inputs(signal);
  let folder: OutputFolder | undefined;
  return {
    begin(paths, out) {
      paths.forEach(recoverAround);
      folder = out && new OutputFolder(out.path, out.command, inputs);
      return folder?.isRecorded ?? false;
    },
    reserve: (reservation) => folder!.reserve(reservation),
    configure: ({ quiet = false, json = false }) => void Object.assign(terminal, { quiet, json }),
    read: (path, replaceable) => (replaceable ? new Inputs(signal) : inputs).read(path),
    notice: (message) => terminal.notice(message),
    progress: (progress) => terminal.progress(progress),
    async deliver(text, files) {
      // A Ctrl-C that is already on its way arrives here, before anything is written.
      await setImmediate();
      signal.throwIfAborted();
      writeAll(files, inputs, folder);
      terminal.print(`${text}\n`);
      const names = files.map(({ name }) => name);
      if (names.length > 0) terminal.notice(`Wrote ${listSome(names, 12)}`);
    },
  };
}
