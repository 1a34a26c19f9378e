import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { floor, ROOT, scratch } from '../../../tooling/testing/cli.js';

const judgments = join(ROOT, 'examples/judge/judgments.csv');

it('gates on the bar, and tells bad input from a miss', () => {
  const met = floor(['judge', judgments, '--plan', 'examples/judge/plan.json', '--json']);
  expect([met.status, met.json().verdict]).toEqual([0, 'BAR_MET']);
  expect(floor(['judge', judgments, '--scale', '1-5', '--bar', '0.7']).status).toBe(1);
  expect(floor(['judge', judgments])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--scale'),
  });
});

it('holds a plan to its lock until an addendum records the change', () => {
  const cwd = scratch({ 'plan.json': '{"scale": "1-5", "bar": 0.7}' });
  const judge = (...flags) => floor(['judge', judgments, '--plan', 'plan.json', ...flags], { cwd });
  const freeze = (...flags) => floor(['freeze', 'plan', 'plan.json', ...flags], { cwd });
  expect(judge()).toMatchObject({ status: 2, stderr: expect.stringContaining('not frozen') });
  expect(freeze().status).toBe(0);
  expect(judge('--bar', '0.5')).toMatchObject({ status: 1, stdout: expect.stringContaining('"bar" is 0.7') });

  writeFileSync(join(cwd, 'plan.json'), '{"scale": "1-5", "bar": 0.5}');
  expect(judge()).toMatchObject({ status: 1, stdout: expect.stringContaining('"bar" was 0.7') });
  const { hash } = freeze('--addendum', 'Harder questions', '--json').json();
  const { status, stdout } = judge();
  expect(status).toBe(0);
  expect(stdout).toContain(hash);
  expect(stdout).toMatch(/Harder\s+questions/);
}, 60_000);

it("does not take people's labels in the folder for judgments", () => {
  const cwd = scratch({
    'judged.csv': 'item,system,score\n1,a,5\n2,a,5\n',
    'people.csv': 'item,system,score\n1,a,1\n2,a,1\n',
  });
  const { systems } = floor(['judge', '.', '--scale', '1-5', '--human', 'people.csv', '--json'], {
    cwd,
  }).json();
  expect(systems).toMatchObject([{ mean: 5, human: { mean: { value: 1 } } }]);
});
