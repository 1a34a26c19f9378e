import { auditOptions, repairOptions } from '@floor/certify';
import { option } from '@floor/core';
import { datasetOptions } from '../dataset/options.js';
import { defineJob, refuseAlone } from '../job.js';
import { folderOptions } from '../output-folder.js';
import { embeddingOptions } from '../vectors/options.js';
import { BENCHMARK_INPUT, benchmarkOptions, trainOptions } from './benchmark-options.js';

export const repair = defineJob({
  name: 'repair',
  summary: 'Fix what needs no person, list the rows that do, and fold their edits back in',
  inputs: BENCHMARK_INPUT,
  options: {
    ...folderOptions('the folder for the repaired rows and the worksheet'),
    apply: option.text('an edited worksheet, or the sheet of floor items, to fold in', { kind: 'input' }),
    progress: option.text('the repair.json that came with it, if it is not beside it or in `out`', {
      kind: 'input',
    }),
    ...repairOptions,
    ...benchmarkOptions,
    ...datasetOptions,
    ...trainOptions,
    ...embeddingOptions,
    ...auditOptions,
  },
  required: ['out'],
  result: async () => (await import('../schemas/results.js')).repairResultSchema,
  examples: [
    'floor repair examples/certify/quiz.csv --out out/repair',
    'floor repair examples/certify/quiz.csv --apply out/repair/worksheet.csv --out out/repair',
  ],
  usesThreads: true,
  async run([path], options, environment) {
    refuseAlone(options.progress, 'apply', options.apply);
    const { runRepair } = await import('../repair/run-repair.js');
    return runRepair(path!, options, environment);
  },
});
