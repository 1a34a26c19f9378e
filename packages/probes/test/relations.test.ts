import fc from 'fast-check';
import { expect, it } from 'vitest';
import { containment, firstNumbers } from '../src/learners/relations.js';
import { tokenize } from '../src/learners/tokens.js';

it('finds the longest shared run that a plain search does', () => {
  const words = fc.array(fc.constantFrom('a', 'b', 'c'), { maxLength: 12 });
  fc.assert(
    fc.property(fc.array(fc.tuple(words, words), { maxLength: 4 }), (pairs) => {
      const tokens = tokenize(pairs.flat().map((text) => text.join(' ')));
      const { run } = containment(
        tokens,
        pairs.length,
        (pair) => 2 * pair,
        (pair) => 2 * pair + 1,
      );
      const longest = ([text, reference]) =>
        Math.max(
          0,
          ...text
            .flatMap((_, from) => text.map((_, to) => text.slice(from, to + 1).join('')))
            .filter((part) => reference.join('').includes(part))
            .map(({ length }) => length),
        );
      expect([...run]).toEqual(pairs.map(longest));
    }),
    { seed: 1, numRuns: 500 },
  );
});

it('reads a text’s first number', () => {
  const texts = ['about 1,250.5 kg', '−3 or 4', 'none', '7 8', '12th'];
  expect([...firstNumbers(tokenize(texts), texts.length)]).toEqual([1250.5, -3, 0, 7, 12]);
});
