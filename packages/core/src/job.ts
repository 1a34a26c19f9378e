import type { Absent } from './present.js';

/** Something that a reader of a result should know. The code is stable; the message is for people. */
export interface Warning {
  code: string;
  message: string;
  /** The key of the option that mends it. */
  option?: string;
}

/** The warnings that have a message, from their messages by code. Write `code: condition && message`. @internal */
export const warningsFrom = (messages: Readonly<Record<string, string | Absent>>): Warning[] =>
  Object.entries(messages).flatMap(([code, message]) => (message ? { code, message } : []));

/** How far a long job has come within one of its stages. */
export interface Progress {
  stage: string;
  done: number;
  total: number;
}

/** Workers that keep their state between calls. Each app supplies its own kind. */
export interface Pool {
  readonly size: number;
  /** Sends a message to one worker and resolves with its reply. A worker answers in the order asked. */
  call(worker: number, message: unknown): Promise<unknown>;
}

/** What every long job takes beside its own options. None of it changes the result. */
export interface JobControls {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  pool?: Pool;
}
