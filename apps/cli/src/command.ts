import type { OptionSpec } from '@floor/core';

/** An option as the command line spells it. */
export interface Flag {
  /** With its value, as the help shows it: `--n-perm <n>`. */
  flags: string;
  /** The long form alone: `--n-perm`. */
  name: string;
  key: string;
  /** For a `--no-` form, the one that turns the switch back on, as after a config file. */
  opposite?: string;
  description: string;
  /** A `list` may be repeated. */
  type?: 'list';
  kind?: OptionSpec['kind'];
  /** The heading that the help lists it under. */
  group: string;
}

/** A job as the command line shows it. It is plain data, made in the build, so that `--help` starts at once. */
export interface Command {
  name: string;
  summary: string;
  argument?: [name: string, description: string];
  /** Its own flags, and then those of every command. */
  flags: Flag[];
  examples: readonly string[];
  callsOut?: boolean;
}

/** Whether a switch sets its option to false. `--no-header` does, and `--no-train` sets `noTrain` to true. */
export const turnsOff = ({ name, key }: Flag): boolean => name.startsWith('--no-') && !/^no[A-Z]/.test(key);
