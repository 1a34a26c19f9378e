import { certificateSchema, certifyOptions } from '@floor/certify';
import { option, pickOptions } from '@floor/core';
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
    card: option.text('write a data set card, or a section in an existing one', { kind: 'output' }),
    ...datasetOptions,
    ...benchmarkOptions,
    ...trainOptions,
    ...vectorSourceOptions,
    ...certifyOptions,
    source: option.text('with `filter: false`, the whole set, on which the minimum size is measured', {
      kind: 'input',
    }),
    scores: option.texts("models' run log: compare their ranks on source and kept rows", { kind: 'input' }),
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
  async run(
    [path],
    { out, force, card, source, labelsFile, readerScores, scores, train, ...options },
    environment,
  ) {
    const { openBenchmark, openVectors, published, reserveOut, runCertify } =
      await import('../certify/index.js');
    const { openSplit } = await import('../dataset/index.js');
    const whole = await openBenchmark(environment, source ?? path!, { ...options, labelsFile, train });
    const subset =
      source === undefined ? undefined : await openSplit(environment, path!, whole.source.folder?.choice);
    const places = { out, force, card, embeddings: options.embeddings };
    const own = await reserveOut(environment, [whole.source, subset ?? []].flat(), places);
    const files = {
      ...whole,
      subset,
      readerScores: await readAll(environment, readerScores),
      scores: await readAll(environment, scores),
      vectors: await openVectors(environment, options),
    };
    const outcome = await runCertify(
      files,
      {
        ...options,
        issuedAt: environment.now(),
        commands: {
          certify: commandLine(['certify', path!], { ...options, source, labelsFile, train, out }),
          verify: commandLine(['verify', pathIn(out, 'certificate.json')], {
            source: source ?? path,
            with: [source && path, labelsFile, train, readerScores, scores],
          }),
          repair: commandLine(['repair', source ?? path!], {
            ...pickOptions({ ...datasetOptions, ...benchmarkOptions }, { ...options, labelsFile }),
            train,
            out: 'out/repaired',
          }),
          lift: commandLine(['lift', 'LOG'], { weights: pathIn(out, 'weights.csv') }),
        },
      },
      environment.controls,
    );
    return published(environment, outcome, places, own);
  },
});
