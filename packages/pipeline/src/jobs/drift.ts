import { option, pickOptions } from '@floor/core';
import { driftOptions } from '@floor/drift';
import { readAll, readGiven } from '../environment.js';
import { defineJob } from '../job.js';
import { folderOptions, inFolder } from '../output-folder.js';
import { embeddingOptions } from '../vectors/options.js';

export const drift = defineJob({
  name: 'drift',
  summary: 'Test whether answers changed by more than repeats differ anyway',
  inputs: {
    name: 'files',
    help: 'tables of question_id, wave and text, with repeated draws in each wave, or a release that `out` wrote',
    many: true,
  },
  options: {
    ...driftOptions,
    track: option.input('a file of names, one on each line, whose mentions are counted'),
    ...embeddingOptions,
    stopwords: option.input('a file of words to ignore, or none (default: English)'),
    ...folderOptions('write cells.csv, gap-pairs.csv, summary.json and SHA256SUMS.txt'),
  },
  result: async () => (await import('../schemas/results.js')).driftResultSchema,
  examples: [
    'floor drift examples/drift/answers.jsonl',
    'floor drift examples/drift/answers.jsonl --early week-1 --late week-2',
    'floor drift examples/drift/answers.jsonl --on facts',
    'floor drift examples/drift/answers.jsonl --track examples/drift/names.txt',
    'floor drift examples/drift/answers.jsonl --out out/drift --html out/drift.html',
  ],
  async run(paths, options, environment) {
    const { reserveRelease, runDrift } = await import('../drift/index.js');
    const { openVectors } = await import('../vectors/open-vectors.js');
    const { out, force, stopwords, track } = options;
    const files = await readAll(environment, paths);
    if (out !== undefined) await reserveRelease(environment, out, force);
    const vectors = await openVectors(environment, options);
    const given = {
      ...pickOptions(driftOptions, options),
      stopwords: stopwords === 'none' ? ('none' as const) : await readGiven(environment, stopwords),
      track: await readGiven(environment, track),
      unordered: paths.some((path) => environment.isFolder(path)),
    };
    const outcome = await runDrift(files, { ...given, vectors }, environment.controls);
    const release = out === undefined ? [] : inFolder(out, outcome.files);
    return { ...outcome, files: [...release, ...(vectors?.fileNamed(options.emitVectors) ?? [])] };
  },
});
