import type { Command } from '../command.js';
import { SEED_FLAG, UNUSED_JOBS_FLAG } from './shared-flags.js';

const judge: Command = {
  name: 'judge',
  summary: "Report a judge's scores with the free points removed",
  arguments: [
    [
      '<files...>',
      "judgments: Floor's own rows, or BOAR, MT-Bench, Vicuna, AlpacaEval, Arena-Hard or Prometheus files",
    ],
  ],
  flags: [
    {
      flags: '--scale <min-max>',
      description: "the rubric's range, such as 1-5, unless the format fixes it",
    },
    { flags: '--reference <name>', description: 'the system to measure the others against' },
    {
      flags: '--decline <d>',
      description: 'the raw ratio that declining earns (default: measured)',
      type: 'number',
    },
    {
      flags: '--bar <x>',
      description: "exit 1 unless every interval's low end reaches this",
      type: 'number',
    },
    {
      flags: '--metric <name>',
      description: 'the ratio that the bar is on; floor-adjusted unless set',
      choices: ['floor-adjusted', 'raw', 'above-decline'],
    },
    {
      flags: '--interval <kind>',
      description: 'the interval that is held against the bar; item unless set',
      choices: ['item', 'common-mode'],
    },
    {
      flags: '--sigma-run <sd>',
      description: 'a known SD between whole runs, on the ratio of --metric',
      type: 'number',
    },
    { flags: '--plan <file>', description: 'take the settings from a frozen analysis plan' },
    { flags: '--categories <file>', description: 'a table that gives each item its category' },
    { flags: '--human <file>', description: "people's labels for some of the items, in Floor's own rows" },
    {
      flags: '--missing <policy>',
      description: 'what to do with items whose judgment failed; drop, with bounds, unless set',
      choices: ['drop', 'floor', 'fail'],
    },
    {
      flags: '--out-of-range <policy>',
      description: 'what to do with scores outside the scale; fail unless set',
      choices: ['fail', 'missing', 'keep'],
    },
    {
      flags: '--resamples <n>',
      description: 'bootstrap resamples, from 200 to 100000 (default: 2000)',
      type: 'integer',
    },
    SEED_FLAG,
    UNUSED_JOBS_FLAG,
  ],
  examples: [
    'floor judge examples/judge/judgments.csv --scale 1-5',
    'floor judge examples/judge/judgments.csv --plan examples/judge/plan.json --html out/judge.html',
    'floor judge examples/judge/judgments.csv --scale 1-5 --human examples/judge/labels.csv',
  ],
  load: () => import('../actions/judge.js'),
};

const freezePlan: Command = {
  name: 'freeze plan',
  summary: 'Lock an analysis plan before the judge runs',
  arguments: [['<file>', 'the plan, as JSON; its lock is written beside it']],
  flags: [
    { flags: '--addendum <reason>', description: 'record an edit of a frozen plan, and why it was made' },
  ],
  examples: ['floor freeze plan examples/judge/plan.json'],
  load: () => import('../actions/freeze-plan.js'),
};

export const JUDGE_COMMANDS: readonly Command[] = [judge, freezePlan];
