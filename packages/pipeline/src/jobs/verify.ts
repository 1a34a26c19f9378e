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
    source: option.text('the file or folder that was certified', { kind: 'input' }),
    with: option.texts(
      'a further input that it was made with: a training split, vectors, a subset, labels or scores',
      {
        kind: 'input',
      },
    ),
    kept: option.texts('kept rows to check, if they are not beside the certificate', { kind: 'input' }),
    train: option.texts('a challenge: a training split for the readers to learn from', { kind: 'input' }),
    readerScores: option.texts('a challenge: a reader of your own, as scores by row', { kind: 'input' }),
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
