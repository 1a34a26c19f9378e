import { type GivenOptions, option, type RoleKeys, roleOptions, type Roles } from '@floor/core';

/** The columns of a run log. Each has Floor's own name, and then those that other programs give it. */
export const LOG_ROLES = {
  task: {
    help: 'the task column',
    names: [
      'task_id',
      ['task', 'id', 'instance_id', 'question_id', 'sample_id', 'item_id', 'item', 'doc_id'],
    ],
    need: 'required',
    shared: true,
  },
  solver: {
    help: 'the solver column',
    names: ['solver', ['model', 'model_name', 'system', 'agent']],
    shared: true,
  },
  score: {
    help: "the score column, or a tool's scorer or metric",
    names: ['score', ['correct', 'is_correct', 'reward', 'passed', 'pass', 'success', 'resolved', 'acc']],
    need: 'required',
    shared: true,
  },
  benchmark: {
    help: 'the column or metadata field of the benchmark, within which task ids are unique',
    names: ['benchmark', 'dataset', 'suite', 'subset'],
    shared: true,
  },
  timestamp: { help: 'the time column', names: ['timestamp', 'created_at'], shared: true },
  category: { help: 'the category column or metadata field', names: ['category'], shared: true },
  cluster: {
    help: 'the column whose value makes tasks one unit, such as those on one passage',
    names: [
      'cluster',
      'cluster_id',
      'passage_id',
      'context_id',
      'conversation_id',
      'dialogue_id',
      'story_id',
      'group_id',
    ],
  },
  target: {
    help: 'the target column, from which floors are worked out',
    names: ['target', 'gold', 'expected', 'ground_truth'],
    shared: true,
  },
  pick: {
    help: 'the column of the option or short answer that was given',
    names: ['pick', 'choice', ['prediction', 'pred', 'predicted', 'model_answer', 'extracted_answer']],
    shared: true,
  },
} as const satisfies Roles;

/** Which columns or fields play which role. Each applies to the files that have it. */
export type LogKeys = RoleKeys<typeof LOG_ROLES>;

/** The options of `readLogs`. @internal */
export const logOptions = {
  deriveFloors: option.switch("work out no floors from the logs' answer keys", { onByDefault: true }),
  poolRuns: option.switch('take the runs of one system in several files as its repeats'),
  asFloor: option.texts('take this solver as a floor', { value: 'solver' }),
  lowerIsBetter: option.switch('the score is an error rate or a cost (default: as the logs say)'),
  ...roleOptions(LOG_ROLES),
  solverColumns: option.texts('the score columns of a table that has one for each solver', {
    kind: 'column',
  }),
  dateOrder: option.dateOrder(),
};

/** How to read run logs. */
export type ReadLogsOptions = GivenOptions<typeof logOptions>;
