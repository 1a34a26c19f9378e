import { column, type Job, SEED } from './job.js';

export const LIFT: Job = {
  name: 'lift',
  title: 'Lift',
  question: 'Did the system beat nothing?',
  summary: 'Measure how far each system is above a solver that does no work, task by task.',
  accepts: [
    ['A run log', 'A table with a task, a solver and a score. Floors are the solvers named floor:something.'],
    ['Other tools’ logs', 'Inspect, lm-eval, promptfoo, OpenAI evals, SWE-bench and tau-bench, as they are.'],
  ],
  inputs: [{ kind: 'file', key: 'files', label: 'Run logs', multiple: true, flag: null }],
  columns: [column('taskKey', 'Task'), column('solverKey', 'Solver'), column('scoreKey', 'Score')],
  settings: [
    {
      kind: 'number',
      key: 'bar',
      label: 'Bar',
      unset: '0',
      help: 'The interval’s low end must be above it.',
    },
    { kind: 'toggle', key: 'deriveFloors', sets: true, label: 'Work out floors from the targets' },
  ],
  more: [
    { kind: 'text', key: 'asFloor', label: 'Solvers to take as floors', multiple: true },
    { kind: 'choice', key: 'floor', label: 'Floor that leads', unset: 'best-single', choices: ['per-task'] },
    { kind: 'text', key: 'scale', label: 'Lowest and highest score', unset: '0-1' },
    { kind: 'text', key: 'window', label: 'Most time between floor and system', unset: '24h' },
    column('timestampKey', 'Time'),
    column('categoryKey', 'Category'),
    column('clusterKey', 'Cluster', { unset: 'None' }),
    column('targetKey', 'Target'),
    { kind: 'number', key: 'resolve', label: 'Lift to plan a sample size for' },
    { kind: 'number', key: 'resamples', label: 'Resamples', whole: true },
    SEED,
  ],
  example: { files: { files: 'examples/lift/support-agent.runs.jsonl' } },
  guide: 'guides/lift.md',
};
