import { option } from '@floor/core';
import { judgeOptions } from '@floor/judge-metrics';
import { readAll, readGiven, readIfThere } from '../environment.js';
import { defineJob, refuseAlone } from '../job.js';
import { labelOptions } from './label-options.js';

export const judge = defineJob({
  name: 'judge',
  summary: "Report a judge's scores with the free points removed",
  inputs: {
    name: 'files',
    help: 'judgments: a table of item, system, score and reference_score, a log of floor grade, or BOAR, MT-Bench, Vicuna, AlpacaEval, Arena-Hard or Prometheus files',
    many: true,
  },
  options: {
    ...judgeOptions,
    plan: option.input('take the settings from a frozen analysis plan'),
    lock: option.input("the plan's lock, if it is not beside the plan"),
    categories: option.input('a table that gives each item its category'),
    ...labelOptions,
  },
  result: async () => (await import('../schemas/results.js')).judgeResultSchema,
  examples: [
    'floor judge examples/judge/judgments.csv --scale 1-5',
    'floor judge examples/judge/judgments.csv --plan examples/judge/plan.json --html out/judge.html',
    'floor judge examples/judge/judgments.csv --scale 1-5 --emit-sample out/to-label.csv --sample-size 30',
    'floor judge examples/judge/judgments.csv --scale 1-5 --human examples/judge/labels.csv',
  ],
  async run(paths, { categories, human, plan, lock: given, ...options }, environment) {
    const { keepFilledSheet, planLockName, requireScores, runJudge } = await import('../judge/index.js');
    const lock = given ?? (plan === undefined ? undefined : planLockName(plan));
    refuseAlone(given, 'plan', plan);

    // A folder may also hold the files that options name, and people's labels would pass for judgments.
    const named = [categories, human, plan, lock].filter((path) => path !== undefined);
    const files = (await readAll(environment, paths)).filter(
      ({ name }) => paths.includes(name) || !named.some((path) => environment.isSameFile(name, path)),
    );

    // BOAR keeps a run's decline flags in a second file.
    for (const traces of files.map(({ name }) => name.replace(/\.judgments\.jsonl$/, '.traces.jsonl'))) {
      if (files.some(({ name }) => name === traces) || !environment.exists(traces)) continue;
      files.push(await environment.read(traces));
      environment.notice(`Also reading ${traces}`);
    }

    const beside = {
      categories: await readGiven(environment, categories),
      human: await readGiven(environment, human),
      plan: await readGiven(environment, plan),
      lock: await readGiven(environment, given),
    };
    if (lock !== undefined) beside.lock ??= await readIfThere(environment, lock);
    const outcome = requireScores(await runJudge(files, { ...options, ...beside }, environment.controls));
    await keepFilledSheet(outcome, environment);
    return outcome;
  },
});
