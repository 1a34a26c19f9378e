import { refuse } from '@floor/core';
import type { Environment } from '@floor/pipeline';
import { openRunner } from '@floor/runner';
import { isSameFile } from './disk/identity.js';

/** The runner, whose logs are written as it goes and so must be none of the command's other files. */
export const runnerAvoiding =
  (others: readonly (string | undefined)[]): Environment['openRunner'] =>
  (settings) => {
    const runner = openRunner(settings);
    return {
      ...runner,
      openLog(file, firstKeys) {
        if (others.some((other) => other !== undefined && isSameFile(other, file)))
          refuse('output_is_input', 'The log needs a file of its own.', { file, option: 'out' });
        return runner.openLog(file, firstKeys);
      },
    };
  };
