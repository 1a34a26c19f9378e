import { option } from '@floor/core';
import { readGiven, readIfThere } from '../environment.js';
import { defineJob } from '../job.js';
import { gradeOptions } from '../judge/grade-options.js';
import { labelOptions } from './label-options.js';

export const grade = defineJob({
  name: 'grade',
  summary: 'Have a judge score answers and floors, and report with the free points removed',
  inputs: { name: 'file', help: 'a table of question, answer and reference_answer, or a log of floor run' },
  options: {
    rubric: option.input('a prompt with {question}, and {answer} or {answer_a} and {answer_b}'),
    ...gradeOptions,
    ...labelOptions,
    plan: option.input('take the settings and the rubric from a frozen analysis plan'),
    pack: option.input('the tasks of a run log that does not hold its questions'),
  },
  result: async () => (await import('../schemas/results.js')).judgeResultSchema,
  examples: [
    'floor grade examples/grade/answers.csv --out out/judgments.jsonl --command "node examples/grade/stand-in-judge.js"',
    'floor grade examples/grade/answers.csv --rubric examples/grade/rubric.txt --dry-run',
  ],
  callsOut: true,
  async run([path], { rubric, plan: planPath, pack, human, ...options }, environment) {
    const { planLockName, rubricPathOf } = await import('../judge/freeze-plan.js');
    const { runGrade } = await import('../judge/grade.js');
    const plan = await readGiven(environment, planPath);
    const files = {
      answers: await environment.read(path!),
      rubric: await readGiven(environment, rubric ?? (plan && rubricPathOf(plan))),
      pack: await readGiven(environment, pack),
      human: await readGiven(environment, human),
      plan,
      lock: plan && (await readIfThere(environment, planLockName(plan.name))),
    };
    return runGrade(files, options, environment);
  },
});
