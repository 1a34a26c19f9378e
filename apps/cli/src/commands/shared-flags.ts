import type { Flag } from '../command.js';

/** The flags that every command takes. */
export const COMMON_FLAGS: readonly Flag[] = [
  { flags: '--json', description: 'print the result as one JSON object' },
  { flags: '--html <file>', description: 'write the report as one self-contained page' },
  { flags: '--markdown <file>', description: 'write a summary for a pull request' },
  { flags: '--quiet', description: 'show no progress and no notices' },
  { flags: '--config <file>', description: 'read flags from a JSON file; those typed here win' },
];

export const SEED_FLAG: Flag = {
  flags: '--seed <n>',
  description: 'seed of the random draws',
  type: 'integer',
  min: 0,
};

export const JOBS_FLAG: Flag = {
  flags: '--jobs <n>',
  description: 'threads to use (default: all cores)',
  type: 'integer',
  min: 1,
};

/** For the commands that use one thread, so that a script can pass `--jobs` to every command. */
export const UNUSED_JOBS_FLAG: Flag = {
  ...JOBS_FLAG,
  description: 'accepted, but this command uses one thread',
};
