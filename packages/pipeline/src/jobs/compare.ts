import { compareOptions, logOptions } from '@floor/lift';
import { withFiles } from '../environment.js';
import { defineJob } from '../job.js';
import { logFiles } from '../log-files.js';
import { labelOptions } from './label-options.js';
import { LOG_INPUTS, weightsOption } from './log-inputs.js';

export const compare = defineJob({
  name: 'compare',
  summary: 'Decide whether one system is better than another across benchmarks, or rank many',
  inputs: LOG_INPUTS,
  options: { ...compareOptions, weights: weightsOption, human: labelOptions.human, ...logOptions },
  result: async () => (await import('../schemas/results.js')).compareResultSchema,
  examples: [
    'floor compare examples/compare/results.csv --baseline main --candidate tuned',
    'floor compare examples/compare/results.csv --baseline main --candidate quantised --margin 0.03 --markdown out/comment.md',
    'floor compare examples/compare/results.csv',
  ],
  async run(paths, options, environment) {
    const { runCompare } = await import('../lift/index.js');
    return runCompare(
      logFiles(environment, paths),
      await withFiles(environment, options, 'weights', 'human'),
    );
  },
});
