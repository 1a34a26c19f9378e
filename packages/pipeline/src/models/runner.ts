// What a job needs of @floor/runner. An app hands it over, since the browser has no such thing.
import type { CheckedOptions, Model, Row } from '@floor/core';
import type { modelOptions } from './options.js';

export type ModelSettings = CheckedOptions<typeof modelOptions>;

/** A JSON Lines log that is added to, a whole row at a time, and never holds a secret. */
export interface Log {
  readonly file: string;
  /** The rows that it held when it was opened. */
  readonly rows: readonly Row[];
  /** Whether its last line was half written, and is left out. */
  readonly wasCutOff: boolean;
  /** Gives the row as it was logged, with no secret in it. */
  append(row: object): Row;
  /** Swaps one of `rows` for another. The file holds one of the two at every moment. */
  replace(earlier: Row, row: object): Row;
  close(): void;
}

export interface Runner {
  /** Undefined if the settings name neither a command nor an endpoint. */
  model: Model | undefined;
  /** A further command, under the same time limit. */
  command(line: string): Model;
  /** `firstKeys` are the keys that a row begins with, by which a half-written one is known. */
  openLog(file: string, firstKeys: readonly string[]): Log;
}
