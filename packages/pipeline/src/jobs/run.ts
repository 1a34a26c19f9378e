import { option } from '@floor/core';
import { defineJob } from '../job.js';
import { modelOptions } from '../models/options.js';
import { withLog } from '../models/with-log.js';
import { lockNameOf, readPackFiles } from '../run/pack-files.js';
import { packOptions } from './pack-options.js';

export const run = defineJob({
  name: 'run',
  summary: 'Run the built-in floors, a command or an endpoint on a pack of tasks',
  inputs: { name: 'pack', help: 'a table of task_id, input and target, or a multiple-choice benchmark' },
  options: {
    out: option.output('the log to add to; a run goes on where it stopped (default: runs.jsonl)'),
    name: option.text("the candidate's name in the log (default: the model)", { value: 'name' }),
    ...modelOptions,
    floor: option.texts(
      'noop, refuse, constant, regex, random, longest, echo, last-number, sentence, common-answers or all',
      { value: 'name' },
    ),
    floorPattern: option.text('run floor:regex, which answers with what this finds in the input', {
      value: 'regex',
    }),
    hideQuestion: option.switch('show the candidate the options alone, as a blind floor'),
    wave: option.text('capture replies for floor drift under this name, or "now" for the time', {
      value: 'name',
    }),
    seed: option.seed(),
    ...packOptions,
  },
  result: async () => (await import('../schemas/results.js')).runResultSchema,
  examples: [
    'floor run examples/lift/pack.jsonl --out out/runs.jsonl',
    'floor run examples/lift/pack.jsonl --out out/runs.jsonl --name calculator --command "node examples/lift/calculator.js"',
  ],
  callsOut: true,
  async run([path], { labelsFile, ...options }, environment) {
    const { runPack } = await import('../run/index.js');
    const file = options.out ?? (options.wave === undefined ? 'runs.jsonl' : 'observations.jsonl');
    const files = await readPackFiles(environment, path!, { labelsFile, split: options.split });
    const inputs = [path, lockNameOf(path!), labelsFile];
    const log = { file, inputs, firstKeys: ['task_id', 'question_id'] };
    return withLog(environment, options, log, (runEnvironment) =>
      runPack(files, options, runEnvironment, environment.controls),
    );
  },
});
