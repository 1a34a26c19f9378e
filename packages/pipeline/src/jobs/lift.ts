import { option } from '@floor/core';
import { liftOptions, logOptions } from '@floor/lift';
import { withFiles } from '../environment.js';
import { defineJob, refuseAlone } from '../job.js';
import { logFiles } from '../log-files.js';
import { readPackFiles } from '../run/pack-files.js';
import { labelOptions } from './label-options.js';
import { LOG_INPUTS, weightsOption } from './log-inputs.js';

export const lift = defineJob({
  name: 'lift',
  summary: 'Measure how far each system is above a trivial solver',
  inputs: LOG_INPUTS,
  options: {
    ...liftOptions,
    pack: option.input('check the logs against this pack and its lock'),
    lock: option.input("the pack's lock, if it is not beside the pack"),
    weights: weightsOption,
    human: labelOptions.human,
    ...logOptions,
  },
  result: async () => (await import('../schemas/results.js')).liftResultSchema,
  examples: [
    'floor lift examples/lift/support-agent.runs.jsonl',
    'floor lift examples/lift/support-agent.runs.jsonl --bar 0.05 --html out/lift.html',
  ],
  async run(paths, options, environment) {
    const { runLift } = await import('../lift/index.js');
    refuseAlone(options.lock, 'pack', options.pack);
    const packPath = options.pack?.replace(/\.lock\.json$/, '');
    const pack = packPath
      ? await readPackFiles(environment, packPath, { lockFile: options.lock })
      : undefined;
    const given = await withFiles(environment, options, 'weights', 'human');
    return runLift(logFiles(environment, paths), { ...given, pack }, environment.controls);
  },
});
