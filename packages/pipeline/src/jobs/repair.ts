import { defineJob, refuseAlone } from '../job.js';
import { repairJobOptions } from '../repair/options.js';
import { BENCHMARK_INPUT } from './benchmark-options.js';

export const repair = defineJob({
  name: 'repair',
  summary: 'Fix what needs no person, list the rows that do, and fold their edits back in',
  inputs: BENCHMARK_INPUT,
  options: repairJobOptions,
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
