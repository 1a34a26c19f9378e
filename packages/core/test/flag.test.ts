import { expect, it } from 'vitest';
import { flagOf } from '../src/index.js';

it.each([
  ['seed', '--seed'],
  ['nPerm', '--n-perm'],
  ['outOfRange', '--out-of-range'],
])('the option %s is set by %s', (option, flag) => {
  expect(flagOf(option)).toBe(flag);
});
