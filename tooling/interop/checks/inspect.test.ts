import { beforeAll, expect, it } from 'vitest';
import { TASKS, workFolder } from '../src/sums.js';
import { pythonTool, runTool } from '../src/tools.js';
import { checkItems } from './items.js';
import { liftOf } from './lift.js';

const cwd = workFolder('inspect');
beforeAll(() => void runTool(pythonTool('python'), [`${TASKS}/run_inspect.py`], { cwd }));

it.each(['choice', 'generation'])('gives a lift in %s to the able model alone', (folder) => {
  expect(liftOf(cwd, [folder]).passing).toEqual(['mockllm/able']);
});

it('finds no difference between two shuffles of one model', () => {
  const { comparisons } = liftOf(cwd, ['shuffled']);
  expect(comparisons).toMatchObject([{ tasks: 60, difference: { value: 0 } }]);
  const { low, high } = comparisons[0].difference;
  // Paired by position, about twelve tasks would differ, and the interval would be twice as wide.
  expect(high - low).toBeLessThan(0.16);
});

it('averages epochs, and explains their maximum', () => {
  expect(liftOf(cwd, ['repeats']).solvers).toMatchObject([{ tasks: 60, rows: 180 }]);
  expect(liftOf(cwd, ['best-of'], ['explained']).checks[0].reason).toContain('max');
});

it('leaves errors unscored', () => {
  expect(liftOf(cwd, ['errors']).solvers).toMatchObject([{ tasks: 60, scored: 48 }]);
});

it('finds the free items, and a key that was changed', () => checkItems(cwd, 'choice'));
