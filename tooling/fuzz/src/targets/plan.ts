import { runFreezePlan } from '@floor/pipeline/judge';
import { checkResult } from '../checks.js';
import { projectFile, type Target } from '../target.js';

export const plan: Target = {
  name: 'plan',
  weight: 3,
  examples: [projectFile('examples/judge/plan.json')],
  run: (file) => checkResult(runFreezePlan(file, { date: '2026-01-01T00:00:00Z' })),
};
