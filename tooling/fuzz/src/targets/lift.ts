import { runLift } from '@floor/pipeline/lift';
import { checkResult } from '../checks.js';
import { projectFile, type Target } from '../target.js';

export const lift: Target = {
  name: 'lift',
  weight: 1,
  examples: [projectFile('examples/lift/support-agent.runs.jsonl', /"ticket-[1-4]"/)],
  run: async (file) => checkResult(await runLift([file])),
};
