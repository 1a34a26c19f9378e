import fc from 'fast-check';
import { expect, it } from 'vitest';
import { compareText, countOf, groupBy, listSome, UNSPACED_SCRIPTS, withThousands } from '../src/index.js';

it('orders texts as their UTF-8 bytes are ordered', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'B', 'é', '\uFF5E', '🙂', '🙃'), maxLength: 3 });
  fc.assert(
    fc.property(
      text,
      text,
      (a, b) => Math.sign(compareText(a, b)) === Buffer.compare(Buffer.from(a), Buffer.from(b)),
    ),
    { seed: 1, numRuns: 500 },
  );
});

it('writes counts and lists for messages', () => {
  expect([countOf(1, 'row'), countOf(1210, 'row'), countOf(0, 'class', 'classes')]).toEqual([
    '1 row',
    '1,210 rows',
    '0 classes',
  ]);
  expect([999, -1234567].map(withThousands)).toEqual(['999', '-1,234,567']);
  expect([listSome(['a', 'b'], 2), listSome([1, 2, 3], 2)]).toEqual(['a, b', '1, 2 and 1 more']);
});

it('knows the scripts that have no spaces', () => {
  expect('不 の ー ก a я 한'.match(new RegExp(`[${UNSPACED_SCRIPTS}]`, 'gu'))).toEqual([
    '不',
    'の',
    'ー',
    'ก',
  ]);
});

it('groups in order of first appearance, under any key', () => {
  expect([...groupBy(['b', '__proto__', 'b'], (word) => word)]).toEqual([
    ['b', ['b', 'b']],
    ['__proto__', ['__proto__']],
  ]);
});
