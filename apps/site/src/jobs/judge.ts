import { type Job, SEED } from './job.js';

export const JUDGE: Job = {
  name: 'judge',
  title: 'Judge',
  question: 'What is a judge’s score worth?',
  summary: 'Take out the points that a blank answer is given, and check the judge for bias.',
  accepts: [
    ['Judgments', 'A table with item, system, score and reference_score.'],
    ['Other tools’ files', 'MT-Bench, Vicuna, AlpacaEval, Arena-Hard, Prometheus and BOAR, as they are.'],
  ],
  inputs: [{ kind: 'file', key: 'files', label: 'Judgments', multiple: true, flag: null }],
  columns: [],
  settings: [
    { kind: 'text', key: 'scale', label: 'Scale', help: 'Such as 1-5, unless the format fixes it.' },
    { kind: 'text', key: 'reference', label: 'Reference system' },
    { kind: 'number', key: 'bar', label: 'Bar', help: 'Every interval’s low end must reach it.' },
  ],
  more: [
    {
      kind: 'choice',
      key: 'metric',
      label: 'Ratio that the bar is on',
      unset: 'floor-adjusted',
      choices: ['raw', 'above-decline'],
    },
    { kind: 'choice', key: 'interval', label: 'Interval', unset: 'item', choices: ['common-mode'] },
    { kind: 'number', key: 'decline', label: 'Raw ratio that declining earns', unset: 'Measured' },
    { kind: 'number', key: 'sigmaRun', label: 'Known SD between runs' },
    { kind: 'choice', key: 'missing', label: 'Failed judgments', unset: 'drop', choices: ['floor', 'fail'] },
    {
      kind: 'choice',
      key: 'outOfRange',
      label: 'Scores outside the scale',
      unset: 'fail',
      choices: ['missing', 'keep'],
    },
    { kind: 'file', key: 'categories', label: 'Categories of the items' },
    { kind: 'file', key: 'human', label: 'People’s labels' },
    { kind: 'file', key: 'plan', label: 'Frozen plan' },
    {
      kind: 'file',
      key: 'lock',
      label: 'The plan’s lock',
      flag: null,
      when: ({ plan }) => plan !== undefined,
    },
    { kind: 'number', key: 'resamples', label: 'Resamples', whole: true },
    SEED,
  ],
  example: { files: { files: 'examples/judge/judgments.csv' }, values: { scale: '1-5' } },
  guide: 'guides/judge.md',
};
