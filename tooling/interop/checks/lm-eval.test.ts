import { beforeAll, expect, it } from 'vitest';
import { TASKS, workFolder } from '../src/sums.js';
import { pythonTool, runTool } from '../src/tools.js';
import { checkItems } from './items.js';
import { liftOf } from './lift.js';

const cwd = workFolder('lm-eval');
beforeAll(() => void runTool(pythonTool('python'), [`${TASKS}/run_lm_eval.py`], { cwd }));

it.each(['choice', 'letters', 'generation'])('gives a lift in %s to the able model alone', (folder) => {
  expect(liftOf(cwd, [folder]).passing).toEqual(['able']);
});

it('reads the other filter on request', () => {
  const { solvers } = liftOf(cwd, ['generation', '--score-key', 'exact_match,marked']);
  expect(solvers.map(({ score }) => score)).toEqual([0, 0]);
});

it("leads with a group's own figure", () => {
  const { checks, solvers } = liftOf(cwd, ['group']);
  expect(solvers[0].score).toBeCloseTo(
    checks.find(({ benchmark }) => benchmark === 'arithmetic').reported,
    9,
  );
});

it.each(['choice', 'letters'])('finds the free items of %s, and a key that was changed', (folder) =>
  checkItems(cwd, folder),
);
