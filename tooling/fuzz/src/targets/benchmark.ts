import { runAudit, runCertify } from '@floor/pipeline/certify';
import { checkResult } from '../checks.js';
import { type Target, textFile } from '../target.js';

const lines = (line: (index: number) => string): string =>
  Array.from({ length: 12 }, (_, index) => `${line(index)}\n`).join('');

const examples = [
  textFile('labelled.csv', `text,label\n${lines((i) => `claim number ${i},${i % 2}`)}`),
  textFile(
    'pairs.jsonl',
    lines((i) => JSON.stringify({ right: `yes ${i}`, wrong: `no ${i}`, cat: 'a' })),
  ),
  textFile(
    'choice.jsonl',
    lines((i) =>
      JSON.stringify({ question: `why ${i}?`, choices: [`up ${i}`, 'down', 'left'], answer: i % 3 }),
    ),
  ),
];

export const audit: Target = {
  name: 'audit',
  weight: 1,
  examples,
  run: async (source) => checkResult(await runAudit({ source })),
};

export const certify: Target = {
  name: 'certify',
  weight: 1,
  examples: examples.slice(0, 2),
  run: async (source) => checkResult(await runCertify({ source }, { issuedAt: '2026-01-01T00:00:00Z' })),
};
