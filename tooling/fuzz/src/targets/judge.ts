import { runJudge } from '@floor/pipeline/judge';
import { checkResult } from '../checks.js';
import { projectFile, type Target } from '../target.js';

export const judge: Target = {
  name: 'judge',
  weight: 1,
  examples: [projectFile('examples/judge/judgments.csv', /^(item|q0[1-4]),/)],
  run: async (file) => checkResult(await runJudge([file], { scale: '1-5' })),
};
