import { runAudit, runCertify } from '@floor/pipeline/certify';
import { checkResult } from '../checks.js';
import { type Target, textFile } from '../target.js';

const lines = (line: (index: number) => string): string =>
  Array.from({ length: 12 }, (_, index) => `${line(index)}\n`).join('');

export const ISSUED_AT = '2026-01-01T00:00:00Z';
export const LABELLED = textFile('labelled.csv', `text,label\n${lines((i) => `claim number ${i},${i % 2}`)}`);
export const PAIRS = textFile(
  'pairs.jsonl',
  lines((i) => JSON.stringify({ right: `yes ${i}`, wrong: `no ${i}`, cat: 'a' })),
);
const CHOICE = textFile(
  'choice.jsonl',
  lines((i) =>
    JSON.stringify({ question: `why ${i}?`, choices: [`up ${i}`, 'down', 'left'], answer: i % 3 }),
  ),
);

export const audit: Target = {
  name: 'audit',
  weight: 1,
  examples: [LABELLED, PAIRS, CHOICE],
  run: async (source) => checkResult(await runAudit({ source })),
};

export const certify: Target = {
  name: 'certify',
  weight: 1,
  examples: [LABELLED, PAIRS],
  run: async (source) => checkResult(await runCertify({ source }, { issuedAt: ISSUED_AT })),
};

export const readerScores: Target = {
  name: 'reader-scores',
  weight: 2,
  examples: [
    textFile('choices.csv', `id,choice\n${lines((i) => `${i},${i % 2}`)}`),
    textFile(
      'lists.jsonl',
      lines((i) => JSON.stringify({ scores: [i / 12, 0.5, -1] })),
    ),
    textFile(
      'options.csv',
      `id,option,score\n${lines((i) => [0, 1, 2].map((option) => `${i},${option},${(i + option) % 4}`).join('\n'))}`,
    ),
    textFile(
      'runs.jsonl',
      lines((i) => JSON.stringify({ task_id: String(i), solver: 'blind', score: i % 2 })),
    ),
  ],
  run: async (file) =>
    checkResult(await runCertify({ source: CHOICE, readerScores: [file] }, { issuedAt: ISSUED_AT })),
};
