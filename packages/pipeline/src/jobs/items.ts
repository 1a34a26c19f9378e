import { option } from '@floor/core';
import { itemsOptions, logOptions } from '@floor/lift';
import { datasetOptions } from '../dataset/options.js';
import { defineJob } from '../job.js';
import { folderOptions } from '../output-folder.js';
import { benchmarkOptions } from './benchmark-options.js';
import { LOG_INPUTS } from './log-inputs.js';

// It has no use for floors.
const reading = Object.fromEntries(
  Object.entries(logOptions).filter(([key]) => key !== 'deriveFloors'),
) as Omit<typeof logOptions, 'deriveFloors'>;

export const items = defineJob({
  name: 'items',
  summary: "Find a benchmark's free items and suspect keys, from several systems' results",
  inputs: LOG_INPUTS,
  options: {
    benchmark: option.input("the benchmark, for the suspects' texts"),
    ...folderOptions('the folder for a sheet on which to keep, rekey or drop each suspect'),
    apply: option.input('that sheet, filled in: score the stored picks under its keys'),
    ...itemsOptions,
    ...reading,
    ...benchmarkOptions,
    split: datasetOptions.split,
  },
  result: async () => (await import('../schemas/results.js')).itemsResultSchema,
  examples: [
    'floor items examples/lift/quiz.runs.jsonl',
    'floor items examples/lift/quiz.runs.jsonl --benchmark examples/lift/quiz.jsonl --out out/items',
  ],
  async run(paths, options, environment) {
    const { runItems } = await import('../lift/run-items.js');
    return runItems(paths, options, environment);
  },
});
