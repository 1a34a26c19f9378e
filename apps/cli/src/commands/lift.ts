import type { Command, Flag } from '../command.js';
import { BENCHMARK_FLAGS } from './benchmark-flags.js';
import { SEED_FLAG, UNUSED_JOBS_FLAG } from './shared-flags.js';

const LIFT: Command = {
  name: 'lift',
  summary: 'Measure how far each system is above a trivial solver',
  arguments: [
    [
      '<files...>',
      'run logs, tables or folders; Inspect, lm-eval, promptfoo, OpenAI evals, SWE-bench and tau-bench are read as they are',
    ],
  ],
  flags: [
    { flags: '--derive-floors', description: 'work out floors from the targets in the logs' },
    { flags: '--as-floor <solver>', description: 'take this solver as a floor (repeatable)', type: 'list' },
    {
      flags: '--bar <x>',
      description: 'what the low end of the interval must be above (default: 0)',
      type: 'number',
    },
    {
      flags: '--floor <kind>',
      description: 'which floor leads; best-single unless set',
      choices: ['best-single', 'per-task'],
    },
    { flags: '--window <time>', description: 'how far apart floor and candidate may run (default: 24h)' },
    { flags: '--pack <file>', description: 'check the logs against this pack and its lock' },
    {
      flags: '--resolve <x>',
      description: 'say how many tasks would show a lift of this size',
      type: 'number',
    },
    { flags: '--scale <min-max>', description: 'the lowest and highest possible score (default: 0-1)' },
    { flags: '--task-key <key>', description: 'the task column' },
    { flags: '--solver-key <key>', description: 'the solver column' },
    { flags: '--score-key <key>', description: "the score column, or a tool's scorer or metric" },
    { flags: '--timestamp-key <key>', description: 'the time column' },
    { flags: '--category-key <key>', description: 'the category column or metadata field' },
    { flags: '--cluster-key <key>', description: 'resample together the tasks that share a value here' },
    { flags: '--target-key <key>', description: 'the target column, for --derive-floors' },
    { flags: '--resamples <n>', description: 'bootstrap resamples (default: 10000)', type: 'integer' },
    SEED_FLAG,
    UNUSED_JOBS_FLAG,
  ],
  examples: [
    'floor lift examples/lift/support-agent.runs.jsonl',
    'floor lift examples/lift/support-agent.runs.jsonl --bar 0.05 --html out/lift.html',
  ],
  load: () => import('../actions/lift.js'),
};

const PACK_FLAGS: readonly Flag[] = [
  {
    flags: '--repeats <n>',
    description: 'runs of each task by each solver (default: 1)',
    type: 'integer',
    min: 1,
  },
  { flags: '--template <text>', description: 'the prompt, with {input} and {options} in it' },
  {
    flags: '--scorer <name>',
    description: 'how a reply is scored; exact, or choice for options, unless set',
    choices: ['exact', 'contains', 'regex', 'choice', 'numeric', 'command'],
  },
  { flags: '--scorer-command <line>', description: 'a scorer that reads JSON on stdin and prints a number' },
  { flags: '--answer-pattern <regex>', description: 'take the answer out of a reply before scoring' },
  { flags: '--input-key <key>', description: 'the input column' },
  { flags: '--target-key <key>', description: 'the target column' },
  { flags: '--shuffle-options', description: "show options in a fixed random order, not the file's" },
  ...BENCHMARK_FLAGS.filter(({ flags }) => !/^--(group-key|positive-label)/.test(flags)),
];

const RUN: Command = {
  name: 'run',
  summary: 'Run the built-in floors, a command or an endpoint on a pack of tasks',
  arguments: [['<pack>', 'a table of task_id, input and target, or a multiple-choice benchmark']],
  flags: [
    {
      flags: '--out <file>',
      description: 'the log to add to; a run goes on where it stopped (default: runs.jsonl)',
    },
    {
      flags: '--command <line>',
      description: 'a candidate that reads the prompt on stdin and prints its reply',
    },
    { flags: '--endpoint <url>', description: 'a candidate behind an OpenAI-compatible chat URL' },
    { flags: '--model <name>', description: 'the model to ask the endpoint for' },
    { flags: '--name <name>', description: "the candidate's name in the log (default: the model)" },
    {
      flags: '--api-key-env <name>',
      description: 'the variable that holds the key (default: OPENAI_API_KEY)',
    },
    { flags: '--request <json>', description: 'more fields for each request, such as {"temperature":0}' },
    {
      flags: '--floor <name>',
      description: 'noop, refuse, constant, regex, random, longest or all (repeatable)',
      type: 'list',
    },
    {
      flags: '--floor-pattern <regex>',
      description: 'run floor:regex, which answers with what this finds in the input',
    },
    { flags: '--hide-question', description: 'show the candidate the options alone, as a blind floor' },
    { flags: '--wave <name>', description: 'capture replies for floor drift under this name, unscored' },
    { flags: '--concurrency <n>', description: 'requests at a time (default: 4)', type: 'integer', min: 1 },
    {
      flags: '--timeout <seconds>',
      description: 'the limit on one attempt (default: 120)',
      type: 'number',
      min: 0.01,
    },
    {
      flags: '--retries <n>',
      description: 'further attempts at an endpoint (default: 4)',
      type: 'integer',
      min: 0,
    },
    { flags: '--retry-errors', description: 'replace the rows that ended in an error' },
    SEED_FLAG,
    UNUSED_JOBS_FLAG,
    ...PACK_FLAGS,
  ],
  examples: [
    'floor run examples/lift/pack.jsonl --out out/runs.jsonl',
    'floor run examples/lift/pack.jsonl --out out/runs.jsonl --name calculator --command "node examples/lift/calculator.js"',
  ],
  cleansUp: true,
  load: () => import('../actions/run.js'),
};

const FREEZE_PACK: Command = {
  name: 'freeze pack',
  summary: "Lock a pack's tasks, template, scorer and repeats before the first run",
  arguments: [['<pack>', 'the pack; its lock is written beside it']],
  flags: [
    {
      flags: '--solver <name[=repeats]>',
      description: 'a solver that must be run (repeatable)',
      type: 'list',
    },
    { flags: '--force', description: 'replace a lock that differs' },
    ...PACK_FLAGS,
  ],
  examples: ['floor freeze pack examples/lift/quiz.jsonl --repeats 2'],
  load: () => import('../actions/freeze-pack.js'),
};

export const LIFT_COMMANDS: readonly Command[] = [LIFT, RUN, FREEZE_PACK];
