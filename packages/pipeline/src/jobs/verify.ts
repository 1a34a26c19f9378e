import { option } from '@floor/core';
import { defineJob } from '../job.js';

export const verify = defineJob({
  name: 'verify',
  summary: 'Replay a certificate and compare everything',
  inputs: {
    name: 'certificate',
    help: 'a certificate.json or its folder; the rows written beside it are checked too',
  },
  options: {
    source: option.text('the file or folder that was certified', { kind: 'input' }),
    with: option.texts('a further input: a training split, vectors, a subset, labels or scores', {
      kind: 'input',
    }),
  },
  required: ['source'],
  result: async () => (await import('../schemas/results.js')).verifyResultSchema,
  examples: [
    'floor certify examples/certify/claims.jsonl --out out/claims',
    'floor verify out/claims/certificate.json --source examples/certify/claims.jsonl',
  ],
  usesThreads: true,
  async run([path], options, environment) {
    const { readVerifyFiles, runVerify } = await import('../certify/index.js');
    const files = await readVerifyFiles(environment, path!, options.source, options.with);
    return runVerify(files, environment.controls);
  },
});
