import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { compareSystems } from '../src/index.js';

const [, example] = /```ts\n([^]*?)```/.exec(readFileSync(new URL('../README.md', import.meta.url), 'utf8'));
const cases = Array.from({ length: 80 }, (_, id) => ({
  benchmark: 'golden',
  id,
  question: id,
  expected: true,
}));

// The README's own test, on a golden set of the size that it states.
runInNewContext(example.replace(/^import .*/gm, ''), {
  compareSystems,
  expect,
  test,
  cases,
  answer: (_, question) => question % 5 > 0,
});
