import { option } from '@floor/core';
import { liftOptions, logOptions } from '@floor/lift';
import { readGiven } from '../environment.js';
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
    pack: option.text('check the logs against this pack and its lock', { kind: 'input' }),
    lock: option.text("the pack's lock, if it is not beside the pack", { kind: 'input' }),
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
    const pack =
      packPath === undefined
        ? undefined
        : await readPackFiles(environment, packPath, { lockFile: options.lock });
    const weights = await readGiven(environment, options.weights);
    return runLift(
      logFiles(environment, paths),
      { ...options, pack, weights, human: await readGiven(environment, options.human) },
      environment.controls,
    );
  },
});
