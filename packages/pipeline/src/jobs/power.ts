import { logOptions, powerOptions } from '@floor/lift';
import { withFiles } from '../environment.js';
import { defineJob } from '../job.js';
import { logFiles } from '../log-files.js';
import { weightsOption } from './log-inputs.js';

export const power = defineJob({
  name: 'power',
  summary: 'Say how many tasks a comparison needs, or what gain so many can show',
  inputs: {
    name: 'pilot',
    help: 'logs to take the spread from, as `floor compare` reads them',
    many: true,
    optional: true,
  },
  options: { ...powerOptions, weights: weightsOption, ...logOptions },
  result: async () => (await import('../schemas/results.js')).powerResultSchema,
  examples: [
    'floor power --gain 5%',
    'floor power --tasks 50 --scale 1-5',
    'floor power examples/compare/results.csv --baseline main --candidate quantised --margin 0.01',
  ],
  async run(paths, options, environment) {
    const { runPower } = await import('../lift/run-power.js');
    return runPower(logFiles(environment, paths), await withFiles(environment, options, 'weights'));
  },
});
