import { auditOptions } from '@floor/certify';
import { option } from '@floor/core';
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
    against: option.text('an earlier version: list the rows that changed, and the cues that came and went', {
      kind: 'input',
    }),
    emitFloor: option.text("write the blind reader's scores as a run log for floor lift", { kind: 'output' }),
    emitWeights: option.text('write the weights that take the cues away, for floor lift', { kind: 'output' }),
    emitCues: option.text('write every row of every cue, as CSV', { kind: 'output' }),
    emitRows: option.text('write the rows and their folds, for a reader of your own', { kind: 'output' }),
    ...auditOptions,
  },
  result: async () => (await import('../schemas/results.js')).auditResultSchema,
  examples: [
    'floor audit examples/certify/quiz.csv',
    'floor audit examples/certify/claims.jsonl --stratum-key topic --html out/audit.html',
  ],
  usesThreads: true,
  async run([path], { labelsFile, against, split, train, readerScores, ...options }, environment) {
    const { openBenchmark, openVectors, runAudit } = await import('../certify/index.js');
    const { openSplit } = await import('../dataset/index.js');
    const files = await openBenchmark(environment, path!, {
      labelsFile,
      split,
      train,
      noTrain: options.noTrain,
    });
    const earlier =
      against === undefined ? undefined : await openSplit(environment, against, files.source.folder?.choice);
    const vectors = await openVectors(environment, options);
    return runAudit(
      { ...files, against: earlier, vectors, readerScores: await readAll(environment, readerScores) },
      options,
      environment.controls,
    );
  },
});
