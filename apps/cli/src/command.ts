import type { Session } from './session.js';

/** A flag as commander declares it, such as `--seed <n>`. Its value arrives under the camel-cased name. */
export interface Flag {
  flags: string;
  description: string;
  /** Text unless set. A `list` is a flag that may be repeated. */
  type?: 'integer' | 'number' | 'list';
  /** The least value of an integer or number. */
  min?: number;
  choices?: readonly string[];
}

/** What a command does. It resolves with true if the verdict is good. */
export type Action<Flags> = (args: string[], flags: Flags, session: Session) => Promise<boolean>;

/** A command as data. Its action loads on use, so that `--help` starts at once. */
export interface Command {
  /** One word, or two for a subcommand such as `freeze pack`. */
  name: string;
  summary: string;
  arguments: readonly (readonly [name: string, description: string])[];
  flags: readonly Flag[];
  examples: readonly string[];
  /** Starts the worker threads while the action is still loading. */
  usesThreads?: boolean;
  /** Has things to close after Ctrl-C, so it runs on the main thread and is asked to stop, not cut off. */
  cleansUp?: boolean;
  load: () => Promise<{ action: Action<never> }>;
}
