import { setImmediate } from 'node:timers/promises';
import type { Progress } from '@floor/core';
import type { OutputFile } from '@floor/pipeline';
import type { Inputs } from './disk/inputs.js';
import { writeAll } from './disk/outputs.js';
import type { Session } from './session.js';
import type { Terminal } from './terminal.js';

/** What a session asks of the main thread. Only plain data passes, so that it can be asked from another. */
export interface Host extends Pick<Session, 'read' | 'readAll' | 'notice'> {
  progress(progress: Progress): void;
  /** Writes all of the files or none, and then prints the text. */
  deliver(text: string, files: readonly OutputFile[], obsolete: readonly string[]): Promise<void>;
}

export function hostOf(inputs: Inputs, terminal: Terminal, signal: AbortSignal): Host {
  return {
    read: (path) => inputs.read(path),
    readAll: (paths) => inputs.readAll(paths),
    notice: (message) => terminal.notice(message),
    progress: (progress) => terminal.progress(progress),
    async deliver(text, files, obsolete) {
      // A Ctrl-C that is already on its way arrives here, before anything is written.
      await setImmediate();
      signal.throwIfAborted();
      writeAll(files, obsolete, inputs);
      terminal.print(`${text}\n`);
      if (files.length > 0) terminal.notice(`Wrote ${files.map(({ name }) => name).join(', ')}`);
    },
  };
}
