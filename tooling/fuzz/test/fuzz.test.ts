import { expect, it } from 'vitest';
import { attempt } from '../src/attempt.js';
import { supervise } from '../src/supervise.js';
import { inputOf } from '../src/target.js';
import { TARGETS } from '../src/targets/index.js';

it.each(TARGETS)('$name reads its own examples, so that mutations start from sound input', async (target) => {
  for (const example of target.examples)
    expect(await attempt(target, example), example.name).toEqual({ outcome: 'read' });
});

it('makes the same input from the same seed', () => {
  const inputs = (seed: string) => [0, 1, 2].map((index) => inputOf(TARGETS[0], seed, index));
  expect(inputs('a')).toEqual(inputs('a'));
  expect(inputs('a')).not.toEqual(inputs('b'));
});

it('counts any error but an InputError as a failure', async () => {
  const broken = { ...TARGETS[0], run: () => JSON.parse('{') };
  expect(await attempt(broken, broken.examples[0])).toMatchObject({ outcome: 'failed' });
});

it('reports a hang and a crash, and goes on after each', async () => {
  const scripts = ['for (;;);', 'process.exit(1)', 'console.log(\'{"outcome": "read"}\')'];
  const attempts = [];
  for await (const each of supervise((from) => ['-e', scripts[from]], 3, 3000)) attempts.push(each);
  expect(attempts).toMatchObject([
    { cause: expect.stringMatching(/No answer/) },
    { cause: expect.stringMatching(/died/) },
    { outcome: 'read' },
  ]);
});
