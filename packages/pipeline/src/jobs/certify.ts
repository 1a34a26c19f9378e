import { certificateSchema, certifyOptions } from '@floor/certify';
import { option, pickOptions, present } from '@floor/core';
import { commandLine } from '../command-line.js';
import { datasetOptions } from '../dataset/options.js';
import { pathIn, readAll } from '../environment.js';
import { defineJob } from '../job.js';
import { folderOptions } from '../output-folder.js';
import { vectorSourceOptions } from '../vectors/options.js';
import { BENCHMARK_INPUT, benchmarkOptions, trainOptions } from './benchmark-options.js';

export const certify = defineJob({
  name: 'certify',
  summary: 'Find a large subset whose labels cannot be read off the wording, and issue a certificate',
  inputs: BENCHMARK_INPUT,
  options: {
    ...folderOptions('the folder for the certificate and the kept rows'),
    name: option.text("the benchmark's name in the certificate"),
    card: option.output('write a data set card, or a section in an existing one'),
    ...datasetOptions,
    ...benchmarkOptions,
    ...trainOptions,
    ...vectorSourceOptions,
    ...certifyOptions,
    source: option.input('with `filter: false`, the whole set, on which the minimum size is measured'),
    scores: option.inputs("models' run log: compare their ranks on source and kept rows"),
    taskKey: option.text('the task column of `scores`', { value: 'key' }),
    solverKey: option.text('the solver column of `scores`', { value: 'key' }),
    scoreKey: option.text('the score column of `scores`', { value: 'key' }),
  },
  required: ['out'],
  result: () => Promise.resolve(certificateSchema),
  examples: [
    'floor certify examples/certify/claims.jsonl --out out/claims',
    'floor certify examples/certify/pairs.json --protocol v1 --out out/pairs',
  ],
  usesThreads: true,
  async run([path], given, environment) {
    const { out, force, card, source, labelsFile, readerScores, scores, train, ...options } = given;
    const { openBenchmark, openVectors, published, reserveOut, runCertify } =
      await import('../certify/index.js');
    const whole = await openBenchmark(environment, source ?? path!, given);
    const subset = await whole.openAlike(source === undefined ? undefined : path);
    const own = await reserveOut(environment, present([whole.source, subset]), {
      ...options,
      out,
      force,
      card,
    });
    const files = {
      ...whole,
      subset,
      readerScores: await readAll(environment, readerScores),
      scores: await readAll(environment, scores),
      vectors: await openVectors(environment, options),
    };
    const reading = pickOptions({ ...datasetOptions, ...benchmarkOptions }, { ...options, labelsFile });
    const inputs = {
      source: source ?? path,
      with: [source && path, labelsFile, train, readerScores, scores],
    };
    const commands = {
      certify: commandLine(['certify', path!], { ...options, source, labelsFile, train, out }),
      verify: commandLine(['verify', pathIn(out, 'certificate.json')], inputs),
      repair: commandLine(['repair', source ?? path!], { ...reading, train, out: 'out/repaired' }),
      lift: commandLine(['lift', 'LOG'], { weights: pathIn(out, 'weights.csv') }),
    };
    const outcome = await runCertify(
      files,
      { ...options, issuedAt: environment.now(), commands },
      environment.controls,
    );
    return published(environment, outcome, given, own);
  },
});
