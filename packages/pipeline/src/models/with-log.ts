import { optionName, refuse } from '@floor/core';
import type { Environment } from '../environment.js';
import type { Log, ModelSettings, Runner } from './runner.js';

/** Everything of a run that touches the world. */
export interface RunEnvironment extends Pick<Runner, 'model' | 'command'> {
  log: Log;
  /** The time in UTC. */
  now: () => string;
}

interface LogPlace {
  file: string;
  /** The job's other files, none of which the log may be. */
  inputs: readonly (string | undefined)[];
  firstKeys: readonly string[];
}

/** Refuses to add to a log that was made in another way. */
export function refuseLog(
  file: string,
  cause: string,
  remedy = `Choose another ${optionName('out')}.`,
): never {
  refuse('log_differs', `${cause} ${remedy}`, { file });
}

/** Does a job's work with its model ready and its log open, and closes the log however the work ends. */
export async function withLog<Value>(
  environment: Environment,
  settings: ModelSettings,
  { file, inputs, firstKeys }: LogPlace,
  work: (run: RunEnvironment) => Promise<Value>,
): Promise<Value> {
  if (file === '-' || inputs.some((input) => input !== undefined && environment.isSameFile(input, file)))
    refuse('output_is_input', 'The log needs a file of its own.', { file, option: 'out' });
  const runner = environment.openRunner!(settings);
  const log = runner.openLog(file, firstKeys);
  try {
    if (log.wasCutOff) environment.notice(`The last line of ${file} was cut off. That row is run again.`);
    return await work({ ...runner, log, now: () => environment.now() });
  } finally {
    log.close();
  }
}
