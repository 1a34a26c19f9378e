// The files in golden/ were written by the first release, and are never made again. If one of these tests fails,
// the change needs a migration.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { floor, ROOT, scratch } from '../../../tooling/testing/cli.js';

function resultOf(...args) {
  const cwd = scratch();
  cpSync(join(ROOT, 'apps/cli/test/golden'), cwd, { recursive: true });
  return floor([...args, '--json'], { cwd }).json();
}

const stored = (name) => JSON.parse(readFileSync(join(ROOT, 'apps/cli/test/golden', name), 'utf8'));

it('keeps a floor-pack-lock/1, and resumes its floor-run-log/1 with nothing left to do', () => {
  expect(
    resultOf('run', 'pack.jsonl', '--out', 'runs.jsonl', '--name', 'fixed', '--command', 'echo B'),
  ).toMatchObject({
    pack: { frozen: true, tasks: 8 },
    solvers: [{ planned: 16, resumed: 16, errors: 0 }],
  });
});

it('reads every row of a floor-run-log/1', () => {
  expect(resultOf('lift', 'runs.jsonl').solvers).toMatchObject([{ rows: 16, scored: 8, score: 0.25 }]);
});

it('follows a floor-plan-lock/1 and its addendum', () => {
  const { bar, plan } = resultOf('judge', join(ROOT, 'examples/judge/judgments.csv'), '--plan', 'plan.json');
  expect(plan).toMatchObject({ hash: stored('plan.lock.json').addenda[0].hash, violations: [] });
  expect(bar).toMatchObject({ value: 0.4 });
});

it.each([
  ['floor-observation/1', 'answers.jsonl'],
  ['floor-drift/1', 'drift'],
])('gives the stored figures from a %s', (_, path) => {
  const { cells, moved, medianFloor, medianDrift } = stored('drift/summary.json');
  expect(resultOf('drift', path)).toMatchObject({ cells, moved, medianFloor, medianDrift });
});
