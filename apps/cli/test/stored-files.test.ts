// Each folder of stored/ was written by the release that it is named for, and is never made again. If one of these
// tests fails, the change needs a migration.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { floor, ROOT, scratch } from '../../../tooling/testing/cli.js';

let cwd;
const read = (name) => readFileSync(join(cwd, name), 'utf8');
const json = (name) => JSON.parse(read(name));
const resultOf = (...args) => floor([...args, '--json'], { cwd }).json();

const copyBeforeEach = (release) =>
  beforeEach(() =>
    cpSync(join(import.meta.dirname, 'stored', release), (cwd = scratch()), { recursive: true }),
  );

describe('what e9a5e8d stored', () => {
  copyBeforeEach('e9a5e8d');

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
    const { bar, plan } = resultOf(
      'judge',
      join(ROOT, 'examples/judge/judgments.csv'),
      '--plan',
      'plan.json',
    );
    expect(plan).toMatchObject({ hash: json('plan.lock.json').addenda[0].hash, violations: [] });
    expect(bar).toMatchObject({ value: 0.4 });
  });

  it.each([
    ['floor-observation/1', 'answers.jsonl'],
    ['floor-drift/1', 'drift'],
  ])('gives the stored figures from a %s', (_, path) => {
    const { cells, moved, medianFloor, medianDrift } = json('drift/summary.json');
    expect(resultOf('drift', path)).toMatchObject({ cells, moved, medianFloor, medianDrift });
  });
});

describe('what e056e8c stored', () => {
  copyBeforeEach('e056e8c');

  it.each([
    ['balanced', ['quiz.csv'], 'certified.csv'],
    ['propensity', ['set', '--with', 'propensity/vectors.jsonl'], 'weights.csv'],
  ])('upholds a certificate of %s/1, with the files beside it', (folder, inputs, output) => {
    expect(resultOf('verify', folder, '--source', ...inputs)).toMatchObject({
      verdict: 'UPHELD',
      outputsChecked: expect.arrayContaining(['badge.svg', 'removed.json', output]),
    });
  });

  it('reads floor-vectors/1', () => {
    const { scope } = resultOf(
      'certify',
      'set',
      '--embeddings',
      'propensity/vectors.jsonl',
      '--out',
      'again',
    );
    expect(scope.readers).toContain('embedding_linear');
  });

  it('keeps the lock of a sheet, and resumes its log with nothing left to do', () => {
    const { pack, solvers } = resultOf(
      'run',
      'pack.csv',
      '--out',
      'runs.jsonl',
      '--name',
      'fixed',
      '--command',
      'echo Antwort: Oslo',
    );
    expect([pack.frozen, solvers[0].resumed]).toEqual([true, solvers[0].planned]);
  });

  it('goes on with the prompts of a log that was begun under the first reading', () => {
    const [first, second] = read('first-reading/runs.jsonl').trim().split('\n');
    writeFileSync(join(cwd, 'begun.jsonl'), `${first}\n`);
    resultOf(
      'run',
      'first-reading/pack.jsonl',
      '--template',
      '{input} {{ name }}',
      '--name',
      'echo',
      '--command',
      'cat',
      '--out',
      'begun.jsonl',
    );
    const { task_id, output, pack, setup } = JSON.parse(second);
    expect(JSON.parse(read('begun.jsonl').trim().split('\n')[1])).toMatchObject({
      task_id,
      output,
      pack,
      setup,
    });
  });

  it('reads every row of a floor-judgment/1', () => {
    expect(resultOf('judge', 'judgments.jsonl').systems).toMatchObject(
      [13 / 3, 1, 4 / 3].map((mean) => ({ items: 6, mean: expect.closeTo(mean) })),
    );
  });

  it('goes on from a floor-repair-progress/1', () => {
    const { rounds } = json('repair/repair.json');
    const repaired = read('repair/repaired.csv');
    expect(resultOf('repair', 'quiz.csv', '--out', 'repair').faults).toBeUndefined();
    expect(json('repair/repair.json').rounds).toEqual(rounds);
    expect(read('repair/repaired.csv')).toBe(repaired);
  });

  it('opens a release together with its floor-drift-channels/1', () => {
    const { verdict, channels } = json('drift/channels.json');
    expect(resultOf('drift', 'drift')).toMatchObject({
      moved: json('drift/summary.json').moved,
      verdict,
      channels,
    });
  });
});
