import { expect, it } from 'vitest';
import { describeFault, FaultList, InputError, quote } from '../src/index.js';

it('puts the place first and the remedy last', () => {
  const fault = {
    code: 'c',
    message: 'No.',
    file: 'a.csv',
    row: 2,
    line: 3,
    column: 'x',
    expected: 'a number',
    found: '"y"',
    option: 'key',
  };
  expect(describeFault(fault)).toBe(
    'a.csv, row 2, line 3, column "x": No. Expected a number. Found "y". See `key`.',
  );
  expect(describeFault({ code: 'c', message: 'Pass `key`.', option: 'key' })).toBe('Pass `key`.');
});

it('throws the first 20 faults and counts the rest', () => {
  const faults = new FaultList();
  faults.throwIfAny();
  for (let row = 1; row <= 25; row++) faults.add({ code: `fault_${row}`, message: 'No.', row });
  expect(() => faults.throwIfAny()).toThrow(InputError);
  expect(() => faults.throwIfAny()).toThrow(/row 20: No.\n…and 5 more.$/);
  expect(() => faults.throwIfAny()).toThrow(expect.objectContaining({ code: 'fault_1', total: 25 }));
});

it('quotes any value on one short line', () => {
  expect([undefined, null, NaN, 'a\nb', [1n]].map(quote)).toEqual([
    'nothing',
    'null',
    'NaN',
    '"a\\nb"',
    '["1"]',
  ]);
  expect(quote('🙂'.repeat(100))).toBe(`"${'🙂'.repeat(56)}…`);
});
