import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isBlank, toBoolean, toNumber, toText } from '../src/index.js';

it('takes only an empty cell as blank', () => {
  expect([undefined, null, NaN, '', ' \t'].every(isBlank)).toBe(true);
  expect(['None', 'NA', 'null', 'NaN', 0, false, []].some(isBlank)).toBe(false);
});

it('gives single values as text, with every digit', () => {
  expect([' a ', 1.5, true, 2n ** 64n].map(toText)).toEqual([' a ', '1.5', 'true', '18446744073709551616']);
  for (const value of [null, undefined, NaN, [], {}]) expect(toText(value)).toBeUndefined();
});

it.each([
  ['0,5', 0.5],
  ['0,500', 0.5],
  [' −1.5e−2 ', -0.015],
  ['+.5', 0.5],
  ['1.234', 1.234],
  [7n, 7],
])('reads %s as %d', (value, number) => expect(toNumber(value)).toBe(number));

it('makes no number of a cell that is missing, infinite or has two readings', () => {
  const cells = [
    '',
    ' ',
    null,
    true,
    [],
    NaN,
    Infinity,
    '1e999',
    10n ** 400n,
    '1,234',
    '1.234,5',
    '0x10',
    '5%',
    '1 2',
  ];
  expect(cells.filter((cell) => toNumber(cell) !== undefined)).toEqual([]);
});

it('reads back any finite number from its text', () => {
  fc.assert(
    fc.property(
      fc.double({ noNaN: true, noDefaultInfinity: true }),
      (value) => toNumber(toText(value)) === value,
    ),
    { seed: 1 },
  );
});

it('reads the usual spellings of true and false', () => {
  expect(new Set([true, 'TRUE', ' Yes', 1, '1.0'].map(toBoolean))).toEqual(new Set([true]));
  expect(new Set([false, 'False', 'no', 0, '0,0'].map(toBoolean))).toEqual(new Set([false]));
  expect(new Set([null, '', 2, '0.5', 'unknown'].map(toBoolean))).toEqual(new Set([undefined]));
});
