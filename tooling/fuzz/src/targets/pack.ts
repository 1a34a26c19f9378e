import { freezePack } from '@floor/pipeline/run';
import { checkResult } from '../checks.js';
import { projectFile, type Target } from '../target.js';

export const pack: Target = {
  name: 'pack',
  weight: 1,
  examples: [projectFile('examples/lift/pack.jsonl')],
  run: async (file) => checkResult(await freezePack({ pack: file }, { now: '2026-01-01T00:00:00Z' })),
};
