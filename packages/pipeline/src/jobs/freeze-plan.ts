import { option, refuse } from '@floor/core';
import { readGiven, readIfThere } from '../environment.js';
import { defineJob } from '../job.js';

export const freezePlan = defineJob({
  name: 'freeze plan',
  summary: 'Lock an analysis plan before the judge runs',
  inputs: {
    name: 'file',
    help: 'the settings of floor judge as JSON, at least {"scale": "1-5", "bar": 0.5}; its lock is written beside it',
  },
  options: {
    addendum: option.text('record an edit of a frozen plan, and why it was made', { value: 'reason' }),
  },
  result: async () => (await import('../schemas/results.js')).freezePlanResultSchema,
  examples: ['floor freeze plan examples/judge/plan.json'],
  async run([path], { addendum }, environment) {
    if (path === '-') refuse('bad_plan', 'A plan must be a file, since its lock goes beside it.');
    const { planLockName, rubricPathOf, runFreezePlan } = await import('../judge/freeze-plan.js');
    const plan = await environment.read(path!);
    const lock = await readIfThere(environment, planLockName(plan.name), { replaceable: true });
    const rubric = await readGiven(environment, rubricPathOf(plan));
    return runFreezePlan(plan, { date: environment.now().replace(/\.\d+Z$/, 'Z'), lock, addendum, rubric });
  },
});
