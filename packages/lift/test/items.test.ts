import { readFileSync } from 'node:fs';
import { seeded, shuffle } from '@floor/stats';
import { expect, it } from 'vitest';
import { dataPath, describeWithData } from '../../../tooling/testing/shared-data.js';
import { analyseItems } from '../src/index.js';

/** A system's picks on tasks whose key is always A. A dash is a task that it did not run. */
const rowsOf = (picks) =>
  Object.entries(picks).flatMap(([solver, line]) =>
    [...line].flatMap((pick, task_id) =>
      pick === '-' ? [] : { task_id: String(task_id), solver, pick, score: Number(pick === 'A') },
    ),
  );
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

it('ranks suspects by the votes for one wrong answer, less those for the key', () => {
  const { suspects, allSolve, noneSolve, bySolvers, rest } = analyseItems(
    rowsOf({ a: 'ABBAA', b: 'ACBCA', c: 'ADBCA', d: 'AEBCB' }),
  );
  expect(suspects.map(({ id, suggested, votes }) => [id, suggested, votes])).toEqual([
    ['2', 'B', 4],
    ['3', 'C', 3],
    ['1', 'B', 1],
  ]);
  expect([allSolve, noneSolve, bySolvers, rest.scores]).toEqual([1, 2, [2, 1, 0, 1, 1], [1, 0.5, 0.5, 0]]);
});

it("has the alpha of the textbook's formula, and SciPy's F quantiles", () => {
  const { reliability } = analyseItems(
    rowsOf({ a: 'AAAABA', b: 'AABABB', c: 'ABBAAB', d: 'BBBABB', e: 'AAAAAA' }),
  );
  expect(reliability).toEqual({
    value: expect.closeTo(0.7578947368, 9),
    low: expect.closeTo(0.1490738028, 8),
    high: expect.closeTo(0.9717164871, 8),
  });
});

it('takes a task that a system did not run for no failure', () => {
  const result = analyseItems(rowsOf({ a: 'AAAB', b: 'A-AB', c: '--BB' }));
  expect(result).toMatchObject({ allSolve: 1, noneSolve: 1, suspects: [{ id: '3' }] });
  expect([result.ranking[0].score, codesOf(result)]).toEqual([0.75, ['missing_tasks']]);
});

it('says what two systems, or scores alone, cannot tell', () => {
  const result = analyseItems(rowsOf({ a: 'AAB', b: 'ABB' }).map((row) => ({ ...row, pick: undefined })));
  expect([result.reliability, codesOf(result)]).toEqual([null, ['too_few_systems', 'no_picks']]);
  expect(result.suspects).toMatchObject([{ id: '2', suggested: null }]);
});

it('compares no letters where the options were shuffled for each system', () => {
  const rows = ['A', 'C', 'D'].map((target) => ({
    task_id: 1,
    solver: target,
    choice: 'B',
    target,
    score: 0,
  }));
  expect(analyseItems(rows).suspects).toMatchObject([{ suggested: null }]);
});

it('tells equal systems apart no more often than its level allows', () => {
  const random = seeded(1);
  const line = () => Array.from({ length: 100 }, () => 'AB'[random.below(2)]).join('');
  const levels = Array.from(
    { length: 100 },
    () => analyseItems(rowsOf({ a: line(), b: line(), c: line(), d: line() })).levels,
  );
  expect(levels.filter((count) => count > 1).length).toBeLessThanOrEqual(8);
});

it('refuses a benchmark whose options have moved', () => {
  const rows = rowsOf({ a: 'A'.repeat(60), b: 'A'.repeat(60), c: 'A'.repeat(60) });
  const benchmark = Array.from({ length: 60 }, (_, position) => ({
    position,
    question: '?',
    options: ['x', 'y'],
    key: Number(position < 12),
  }));
  expect(() => analyseItems(rows, { benchmark })).toThrow('moved');
  expect(analyseItems(rows, { benchmark, reviewed: true }).rescored.scores).toEqual([0.8, 0.8, 0.8]);
});

describeWithData('keys changed at random', () => {
  it('are among the first suspects, with the old key suggested', () => {
    const lines = readFileSync(dataPath('items/mmlu-redux/results.csv'), 'utf8')
      .trim()
      .split(/\r?\n/)
      .slice(1)
      .map((line) => line.split(','));
    const keys = new Map(lines.map(([id, , , key]) => [id, key]));
    const found = [1, 2, 3, 4, 5, 6].map((seed) => {
      const random = seeded(seed);
      const changed = new Map(
        shuffle([...keys], random)
          .slice(0, 30)
          .map(([id, key]) => [id, 'ABCD'.replace(key, '')[random.below(3)]]),
      );
      const rows = lines.map(([task_id, solver, pick, key]) => ({
        task_id,
        solver,
        pick,
        score: Number(pick === (changed.get(task_id) ?? key)),
      }));
      return analyseItems(rows)
        .suspects.slice(0, 150)
        .filter(({ id, suggested }) => changed.has(id) && suggested === keys.get(id)).length;
    });
    expect(found.reduce((a, b) => a + b) / found.length).toBeGreaterThanOrEqual(22);
  });
});
