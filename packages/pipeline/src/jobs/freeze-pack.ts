import { option, refuse } from '@floor/core';
import { defineJob } from '../job.js';
import { readPackFiles } from '../run/pack-files.js';
import { packOptions } from './pack-options.js';

export const freezePack = defineJob({
  name: 'freeze pack',
  summary: "Lock a pack's tasks, template, scorer and repeats before the first run",
  inputs: { name: 'pack', help: 'the pack; its lock is written beside it' },
  options: {
    solver: option.texts('a solver that must be run', { value: 'name[=repeats]' }),
    force: option.switch('replace a lock that differs'),
    ...packOptions,
  },
  result: async () => (await import('../schemas/results.js')).freezePackResultSchema,
  examples: ['floor freeze pack examples/lift/quiz.jsonl --repeats 2'],
  async run([path], { labelsFile, ...options }, environment) {
    if (path === '-') refuse('bad_flag', 'A lock goes beside its pack, so the pack must be a file.');
    const { freezePack: freeze } = await import('../run/freeze.js');
    const { split, force: ignoreLock } = options;
    const files = await readPackFiles(environment, path!, { labelsFile, split, ignoreLock });
    return freeze(files, { ...options, now: environment.now() });
  },
});
