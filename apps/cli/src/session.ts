import type { JobControls } from '@floor/core';
import type { InputFile } from '@floor/io';
import type { Outcome, OutputFile } from '@floor/pipeline';

/** An action's way to the outside: the disk, the terminal and the workers. */
export interface Session {
  /** Cancellation by Ctrl-C, progress on a terminal, and the workers, which start on first use. */
  readonly controls: JobControls & { signal: AbortSignal };
  /** Reads a file, or stdin for `-`. A file that was read is never overwritten. */
  read(path: string): Promise<InputFile>;
  /** As `read`, with each folder standing for the files below it, in order of name. */
  readAll(paths: readonly string[]): Promise<InputFile[]>;
  /** Prints a line on stderr, unless `--quiet`. */
  notice(message: string): void;
  /**
   * Writes the given files, named by path, with those of `--html` and `--markdown`: all of them or none.
   * Then it prints the report or the JSON, and resolves with whether the verdict is good.
   * `obsolete` paths, which an earlier run may have written, are removed in the same step.
   */
  finish(outcome: Outcome, files?: readonly OutputFile[], obsolete?: readonly string[]): Promise<boolean>;
}
