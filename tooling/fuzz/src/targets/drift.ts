import { runDrift } from '@floor/pipeline/drift';
import { checkResult } from '../checks.js';
import { projectFile, type Target } from '../target.js';

export const drift: Target = {
  name: 'drift',
  weight: 1,
  examples: [projectFile('examples/drift/answers.jsonl', /"backups"/)],
  run: async (file) => checkResult(await runDrift(file)),
};
