import { column, type Job, SEED } from './job.js';

export const DRIFT: Job = {
  name: 'drift',
  title: 'Drift',
  question: 'Did the answers change?',
  summary: 'Test whether answers moved between two waves by more than repeats differ anyway.',
  accepts: [
    [
      'Observations',
      'A table with question_id, engine, wave, draw and text, with repeated draws in each wave.',
    ],
    ['A release', 'The tables from an earlier run, which are recomputed.'],
  ],
  inputs: [{ kind: 'file', key: 'files', label: 'Observations', multiple: true, flag: null }],
  columns: [
    column('idKey', 'Question id'),
    column('engineKey', 'Engine', { none: true }),
    column('waveKey', 'Wave'),
    column('drawKey', 'Draw', { none: true }),
    column('textKey', 'Answer'),
  ],
  settings: [
    { kind: 'text', key: 'early', label: 'Earlier wave', unset: 'The first' },
    { kind: 'text', key: 'late', label: 'Later wave', unset: 'The last' },
  ],
  more: [
    {
      kind: 'choice',
      key: 'stopwords',
      label: 'Words to ignore',
      unset: 'English, or your own list',
      choices: ['none'],
    },
    {
      kind: 'file',
      key: 'stopwordsFile',
      label: 'Your own list',
      flag: '--stopwords',
      when: ({ stopwords }) => stopwords === undefined,
    },
    column('timestampKey', 'Time'),
    column('urlsKey', 'Cited URLs'),
    column('runKey', 'Run'),
    column('questionKey', 'Question text'),
    { kind: 'number', key: 'drawTarget', label: 'Planned draws per wave', whole: true, min: 1 },
    SEED,
  ],
  example: { files: { files: 'examples/drift/answers.jsonl' } },
  guide: 'guides/drift.md',
};
