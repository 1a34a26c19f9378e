import { auditOptions } from '@floor/certify';
import { option } from '@floor/core';
import { emitOptions } from '../certify/audit-inputs.js';
import { datasetOptions } from '../dataset/options.js';
import { readAll } from '../environment.js';
import { defineJob } from '../job.js';
import { embeddingOptions } from '../vectors/options.js';
import { BENCHMARK_INPUT, benchmarkOptions, trainOptions } from './benchmark-options.js';

export const audit = defineJob({
  name: 'audit',
  summary: "Test whether a benchmark's labels can be read off its wording, and show the cues",
  inputs: BENCHMARK_INPUT,
  options: {
    ...datasetOptions,
    ...benchmarkOptions,
    ...trainOptions,
    ...embeddingOptions,
    against: option.input('an earlier version: list the rows that changed, and the cues that came and went'),
    ...emitOptions,
    ...auditOptions,
  },
  result: async () => (await import('../schemas/results.js')).auditResultSchema,
  examples: [
    'floor audit examples/certify/quiz.csv',
    'floor audit examples/certify/claims.jsonl --stratum-key topic --html out/audit.html',
  ],
  usesThreads: true,
  async run([path], options, environment) {
    const { openBenchmark, openVectors, runAudit } = await import('../certify/index.js');
    const files = await openBenchmark(environment, path!, options);
    const against = await files.openAlike(options.against);
    const vectors = await openVectors(environment, options);
    const readerScores = await readAll(environment, options.readerScores);
    return runAudit({ ...files, against, vectors, readerScores }, options, environment.controls);
  },
});
