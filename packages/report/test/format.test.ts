import { expect, it } from 'vitest';
import { percent } from '../src/format.js';

it.each([
  [0, 0, '0%'],
  [1 / 500, 0, '<1%'],
  [1 / 5000, 1, '<0.1%'],
  [0.426, 0, '43%'],
  [498 / 500, 0, '>99%'],
  [4999 / 5000, 1, '>99.9%'],
  [1 - 1e-15, 0, '100%'],
  [1.002, 0, '100%'],
  [NaN, 0, 'n/a'],
])('shows a share of %f to %i places as %s', (share, places, text) => {
  expect(percent(share, places)).toBe(text);
});
