import { option } from '@floor/core';
import { readAll } from '../environment.js';
import { defineJob } from '../job.js';
import { vectorSourceOptions } from '../vectors/options.js';

export const verify = defineJob({
  name: 'verify',
  summary: 'Check that a certificate is intact, replays and holds, or challenge it with a stronger reader',
  inputs: {
    name: 'certificate',
    help: 'a certificate.json or its folder; the files beside it are checked too',
  },
  options: {
    source: option.input('the file or folder that was certified'),
    with: option.inputs(
      'a further input that it was made with: a training split, vectors, a subset, labels or scores',
    ),
    kept: option.inputs('kept rows to check, if they are not beside the certificate'),
    train: option.inputs('a challenge: a training split for the readers to learn from'),
    readerScores: option.inputs('a challenge: a reader of your own, as scores by row'),
    ...vectorSourceOptions,
  },
  required: ['source'],
  result: async () => (await import('../schemas/results.js')).verifyResultSchema,
  examples: [
    'floor certify examples/certify/claims.jsonl --out out/claims',
    'floor verify out/claims/certificate.json --source examples/certify/claims.jsonl',
  ],
  usesThreads: true,
  async run([path], options, environment) {
    const { openVectors, readVerifyFiles, runVerify } = await import('../certify/index.js');
    const files = await readVerifyFiles(environment, path!, options.source, options.with, options.kept);
    const challenge = {
      train: await readAll(environment, options.train),
      readerScores: await readAll(environment, options.readerScores),
      vectors: await openVectors(environment, options),
    };
    return runVerify({ ...files, challenge }, environment.controls);
  },
});
