import type { Command } from '../command.js';
import { SEED_FLAG, UNUSED_JOBS_FLAG } from './shared-flags.js';

export const DRIFT_COMMANDS: readonly Command[] = [
  {
    name: 'drift',
    summary: 'Test whether answers changed by more than repeats differ anyway',
    arguments: [['<files...>', 'observations in any table format, or a release that --out wrote']],
    flags: [
      { flags: '--early <wave>', description: "the earlier wave to compare (default: each cell's first)" },
      { flags: '--late <wave>', description: "the later wave to compare (default: each cell's last)" },
      { flags: '--stopwords <file>', description: 'a file of words to ignore, or none (default: English)' },
      {
        flags: '--out <dir>',
        description: 'write cells.csv, gap-pairs.csv, summary.json and SHA256SUMS.txt',
      },
      {
        flags: '--draw-target <n>',
        description: 'the planned draws per wave (default: the commonest number)',
        type: 'integer',
        min: 1,
      },
      { flags: '--id-key <key>', description: "the question's id (default: question_id)" },
      { flags: '--engine-key <key>', description: 'the engine, or none if there is only one' },
      { flags: '--wave-key <key>', description: "the wave's name" },
      { flags: '--draw-key <key>', description: "the draw's number, or none if each row is a new draw" },
      { flags: '--text-key <key>', description: 'the answer' },
      { flags: '--timestamp-key <key>', description: 'when the answer was given' },
      {
        flags: '--urls-key <key>',
        description: 'the cited URLs (default: urls, else those in the answer)',
      },
      { flags: '--run-key <key>', description: 'the run that made the observation' },
      { flags: '--question-key <key>', description: "the question's text" },
      SEED_FLAG,
      UNUSED_JOBS_FLAG,
    ],
    examples: [
      'floor drift examples/drift/answers.jsonl',
      'floor drift examples/drift/answers.jsonl --early week-1 --late week-2',
      'floor drift examples/drift/answers.jsonl --out out/drift --html out/drift.html',
    ],
    load: () => import('../actions/drift.js'),
  },
];
