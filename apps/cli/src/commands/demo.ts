import type { Command } from '../command.js';
import { JOBS_FLAG } from './shared-flags.js';

export const DEMO_COMMAND: Command = {
  name: 'demo',
  summary: 'Show all four jobs on built-in, synthetic examples',
  arguments: [],
  flags: [
    { flags: '--out <dir>', description: 'copy the example files to a folder named examples in this one' },
    JOBS_FLAG,
  ],
  examples: ['floor demo', 'floor demo --out out --html out/demo.html'],
  load: () => import('../actions/demo.js'),
};
