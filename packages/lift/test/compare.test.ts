import { boundedMean, seeded, shuffle } from '@floor/stats';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compareSystems } from '../src/index.js';

const each = (count, score) => Array.from({ length: count }, (_, task) => score(task));
const below = (ones, count = 100, top = 1) => each(count, (task) => top * Number(task < ones));
/** One benchmark's rows, from each solver's scores. Ids start again in each benchmark. */
const bench = (benchmark, scores, more = (task) => ({ task_id: task })) =>
  Object.entries(scores).flatMap(([solver, all]) =>
    all.map((score, task) => ({ benchmark, task_id: task, solver, score, ...more(task) })),
  );
const compare = (rows, options = {}) => compareSystems(rows, { baseline: 'A', candidate: 'B', ...options });
const verdict = (rows, options = {}) => compare(rows, options).verdict;
const codes = ({ warnings }) => warnings.map(({ code }) => code);
const close = (value) => expect.closeTo(value, 10);
const refusal = (code, text = '') =>
  expect.objectContaining({ code, message: expect.stringContaining(text) });
const gain = bench('x', { A: below(50), B: below(80) });

describe('the verdict', () => {
  it.each([
    ['BETTER', gain, 0],
    ['WORSE', bench('x', { A: below(80), B: below(60) }), 0.05],
    ['NO_WORSE', bench('x', { A: below(400, 500), B: below(397, 500) }), 0.02],
    ['UNDECIDED', bench('x', { A: below(400, 500), B: below(400, 500) }), 0],
    ['MIXED', [...gain, ...bench('y', { A: below(60), B: below(50) })], 0],
    ['BETTER', [...gain, ...bench('y', { A: below(60), B: below(50) })], 0.1],
    ['UNDECIDED', bench('x', { A: [0, 0, 0], B: [1, 1, 1] }), 0],
    ['UNDECIDED', bench('x', { A: [0.5], B: [0.5] }), 0.3],
  ])('is %s (case %#)', (expected, rows, margin) => {
    const result = compare(rows, { margin });
    expect([result.verdict, result.passed]).toEqual([expected, ['BETTER', 'NO_WORSE'].includes(expected)]);
  });

  it('follows the macro mean, and says when the pooled one disagrees', () => {
    const result = compare([
      ...bench('big', { A: below(500, 1000), B: below(600, 1000), 'floor:a': below(250, 1000) }),
      ...bench('small', { A: below(80), B: below(50), 'floor:a': below(50), 'floor:b': below(10) }),
    ]);
    expect(result).toMatchObject({
      verdict: 'WORSE',
      macro: { value: close(-0.1) },
      pooled: { value: close(70 / 1100) },
      floorAdjusted: { value: close((0.1 / 0.75 - 0.3 / 0.5) / 2) },
      benchmarks: [
        { name: 'big', tasks: 1000, baseline: 0.5, candidate: 0.6, floor: 0.25, shown: 'better' },
        { floor: 0.5, shown: 'worse' },
      ],
    });
    expect([result.fixed.length, result.broken.length, codes(result)]).toEqual([
      100,
      30,
      ['signs_differ', 'at_floor'],
    ]);
  });

  it('names a number of tasks that does decide', () => {
    const scores = { A: [...below(50, 90), ...below(10, 10)], B: [...below(64, 90), ...below(0, 10)] };
    const { tasksNeeded } = compare(bench('x', scores));
    const times = (count) =>
      bench('x', { A: each(count, () => scores.A).flat(), B: each(count, () => scores.B).flat() });
    expect(verdict(times(Math.ceil(tasksNeeded.tasks / 100)))).toBe('BETTER');
    expect(verdict(times(Math.floor(tasksNeeded.tasks / 300)))).toBe('UNDECIDED');
  });

  it('reverses where lower is better, and keeps the difference as candidate less baseline', () => {
    expect(compare(gain, { lowerIsBetter: true })).toMatchObject({
      verdict: 'WORSE',
      macro: { value: close(0.3) },
      fixed: [],
      leaderboard: [{ name: 'A', score: 0.5 }, { name: 'B' }],
    });
    const mixed = compare([...gain, ...bench('wer', { A: below(40), B: below(30) })], {
      lowerIsBetterIn: ['wer'],
    });
    expect(mixed).toMatchObject({ verdict: 'BETTER', macro: { value: close(0.2) } });
    expect(mixed.benchmarks[0]).toMatchObject({ difference: { value: close(-0.1) }, shown: 'better' });
  });

  it('counts tasks and clusters, not repeats', () => {
    const few = bench('x', { A: [0, 0, 0], B: [1, 1, 1] });
    expect(verdict(each(50, () => few).flat())).toBe('UNDECIDED');
    expect(
      verdict(
        bench('x', { A: below(50), B: below(80) }, (task) => ({ cluster: `c${Math.floor(task / 10)}` })),
      ),
    ).toBe('UNDECIDED');
  });

  it('does not count a question again for each benchmark that it is translated into', () => {
    const rows = (more) =>
      each(10, (language) => bench(`l${language}`, { A: below(10, 20), B: below(12, 20) }, more)).flat();
    expect([verdict(rows(() => ({}))), verdict(rows((task) => ({ cluster: `q${task}` })))]).toEqual([
      'BETTER',
      'UNDECIDED',
    ]);
  });

  it('follows the weights, and shows the plain difference beside them', () => {
    const rows = bench('x', {
      A: each(500, (task) => Number(task % 10 < 7)),
      B: each(500, (task) => Number(task >= 100)),
    });
    const weights = each(500, (task_id) => ({ task_id, weight: task_id < 100 ? 2.5 : 0.625 }));
    expect(verdict(rows)).toBe('BETTER');
    expect(compare(rows, { weights })).toMatchObject({
      verdict: 'WORSE',
      macro: { value: close(-0.2) },
      unweighted: { value: close(0.1) },
    });
    const cued = bench('x', { A: each(100, () => 0), B: each(100, () => 1) });
    expect(compare(cued, { weights })).toMatchObject({ passed: false, doubts: [{ code: 'unused_weights' }] });
    expect(compare(cued, { weights, subset: true }).verdict).toBe('BETTER');
    const two = [...rows, ...bench('y', { A: [1], B: [1] })];
    expect(() => compare(two, { weights })).toThrow(refusal('ambiguous_weight'));
    expect(codes(compare(two, { weights: weights.map((row) => ({ ...row, benchmark: 'x' })) }))).toContain(
      'unweighted_benchmark',
    );
  });

  it('gives no pass on different packs, or for a log in doubt', () => {
    expect(verdict(gain.map((row) => ({ ...row, pack: row.solver })))).toBe('UNDECIDED');
    const log = { rows: gain, inputs: [], benchmarks: [], checks: [], doubts: [], cutOff: [], warnings: [] };
    expect([verdict(log), verdict({ ...log, cutOff: ['A'] })]).toEqual(['BETTER', 'UNDECIDED']);
    expect(verdict({ ...log, doubts: [{ solver: 'B', code: 'figure_differs', message: '.' }] })).toBe(
      'UNDECIDED',
    );
  });
});

describe('tasks that only one system has', () => {
  it('bound the result, unless they are a declared subset', () => {
    const rows = bench('x', { A: [...below(0, 20), ...below(80, 80)], B: below(20, 20) });
    expect(compare(rows)).toMatchObject({
      verdict: 'UNDECIDED',
      macro: { value: 1 },
      bounds: { worst: { value: close(-0.6) }, best: { value: close(0.2) } },
      benchmarks: [{ tasks: 20, unscored: { baseline: 0, candidate: 80 } }],
    });
    expect(verdict(rows, { subset: true })).toBe('BETTER');
  });

  it('cannot hide a benchmark that is lost', () => {
    const won = each(10, (i) => bench(`b${i}`, { A: below(50), B: below(80) })).flat();
    const result = compare([...won, ...bench('safety', { A: below(90) })]);
    expect(result.bounds.worst.low).toBeGreaterThan(0);
    expect([result.verdict, codes(result)[0]]).toEqual(['UNDECIDED', 'unscored_could_hide_loss']);
  });
});

describe('scales', () => {
  const percent = { A: below(50, 100, 100), B: below(60, 100, 100) };
  const share = { A: below(80), B: below(20) };

  it('that differ are refused without floors, even if one scale would hold both', () => {
    const rows = [...bench('percent', percent), ...bench('share', share)];
    for (const options of [{}, { scale: '0-100' }])
      expect(() => compare(rows, options)).toThrow(refusal('mixed_scales', 'floor'));
    const ratings = [...bench('five', { A: [5, 3], B: [4, 4] }), ...bench('ten', { A: [9, 3], B: [4, 10] })];
    expect(() => compare(ratings)).toThrow(refusal('mixed_scales'));
    expect(verdict(ratings, { scale: '1-10' })).toBe('UNDECIDED');
  });

  it('that differ are averaged from floor to best score', () => {
    const rows = [
      ...bench('percent', { ...percent, 'floor:a': below(20, 100, 100) }),
      ...bench('share', { ...share, 'floor:a': below(0) }),
    ];
    expect(compare(rows)).toMatchObject({
      verdict: 'WORSE',
      macro: null,
      pooled: null,
      floorAdjusted: { value: close((10 / 80 - 0.6) / 2) },
    });
    expect(compare(rows, { benchmarkScale: ['percent=0-120'] }).floorAdjusted.value).toBeCloseTo(
      (0.1 - 0.6) / 2,
      10,
    );
  });

  it('that differ between the systems are refused', () => {
    for (const options of [{}, { scale: '0-100' }])
      expect(() => compare(bench('x', { A: share.A, B: percent.B }), options)).toThrow(
        refusal('mixed_scales', '"A" reach 1'),
      );
  });
});

describe('on any log', () => {
  const task = fc.record({ a: fc.nat(4), b: fc.nat(4), fate: fc.nat(19) });
  const logs = fc.array(fc.array(task, { minLength: 1, maxLength: 60, size: 'max' }), {
    minLength: 1,
    maxLength: 4,
  });
  const rowsOf = (all) =>
    all.flatMap((tasks, i) =>
      bench(
        `b${i}`,
        { A: tasks.map(({ a }) => a / 4), B: tasks.map(({ b }) => Math.min(1, (b + i) / 4)) },
        (at) => ({ run: tasks[at].fate }),
      ),
    );
  const holds = (check) => fc.assert(fc.property(logs.map(rowsOf), check), { seed: 1, numRuns: 60 });

  it('each interval agrees with its test, and the order of rows changes nothing', () => {
    holds((rows) => {
      const result = compare(rows);
      const leavesOutZero = ({ low, high }) => low > 0 || high < 0;
      for (const { difference, adjP } of result.benchmarks)
        expect(leavesOutZero(difference)).toBe(adjP < 0.05);
      for (const mean of [result.macro, result.pooled]) expect(leavesOutZero(mean)).toBe(mean.p < 0.05);
      expect(compare(shuffle([...rows], seeded(1)))).toEqual(result);
      expect(compare(rows, { baseline: 'B', candidate: 'A' }).macro.low).toBeCloseTo(-result.macro.high, 9);
    });
  });

  it("deleting or failing either system's tasks makes no pass that the exact test refuses on all of them", () => {
    holds((rows) => {
      const strata = [...new Set(rows.map(({ benchmark }) => benchmark))].map((name) => {
        const scoresOf = (system) =>
          rows
            .filter(({ benchmark, solver }) => benchmark === name && solver === system)
            .map(({ score }) => score);
        return { values: scoresOf('B'), baseline: scoresOf('A'), range: { low: 0, high: 1 } };
      });
      const margin = Math.max(
        0,
        -Math.max(compare(rows).macro.low, boundedMean(strata, { exact: true }).low),
      );
      const damaged = rows.flatMap((row) => {
        const fate = row.task_id === 0 ? -1 : row.run - (row.solver === 'A' ? 2 : 0);
        return [[], [{ ...row, score: null }]][fate] ?? [row];
      });
      if (!compare(rows, { margin }).passed) expect(compare(damaged, { margin }).passed).toBe(false);
    });
  });
});

describe('a leaderboard', () => {
  const ranks = (rows) =>
    compareSystems(rows).leaderboard.map(({ name, rank }) => [name, rank.value, rank.low, rank.high]);

  it('shows ties as ties', () => {
    const rows = bench('x', {
      top: below(95),
      a: below(60),
      b: below(60),
      c: below(58),
      last: below(10),
      'floor:a': below(5),
    });
    expect(ranks(rows)).toEqual([
      ['top', 1, 1, 1],
      ['a', 2, 2, 4],
      ['b', 2, 2, 4],
      ['c', 4, 2, 4],
      ['last', 5, 5, 5],
    ]);
    expect(compareSystems(rows)).toMatchObject({ verdict: null, passed: false, macro: null });
  });

  it('does not reward a system for what it skipped', () => {
    const rows = bench('x', { whole: below(70), weak: below(5), partial: below(30, 30) });
    expect(ranks(rows)).toEqual([
      ['whole', 1, 1, 2],
      ['partial', 2, 1, 2],
      ['weak', 3, 3, 3],
    ]);
  });

  it('separates no two of many systems that the exact test would not', () => {
    const rows = bench('x', Object.fromEntries(each(40, (i) => [`m${i}`, below(5 * i, 200)])));
    const [, , , high] = ranks(rows)[0];
    // Of 780 pairs, a clean sweep is shown by the sign test at 15 tasks, which is three places.
    expect(high).toBeGreaterThanOrEqual(3);
    expect(high).toBeLessThan(12);
  });
});

it.each([
  ['unknown_solver', '"A", "B"', gain, { candidate: 'b' }],
  ['same_system', '', gain, { candidate: 'A' }],
  ['missing_system', '`candidate`', bench('x', { A: [1], B: [1], C: [1] }), { candidate: undefined }],
  [
    'too_few_systems',
    'a floor is not one',
    bench('x', { A: [1] }),
    { baseline: undefined, candidate: undefined },
  ],
  ['missing_flag', '`baseline`', gain, { baseline: undefined, candidate: undefined, margin: 0.1 }],
  ['no_shared_task', 'share no', [...bench('x', { A: [1] }), ...bench('y', { B: [1] })], {}],
  ['no_shared_task', 'share no', bench('x', { A: [1, null], B: [null, 1] }), {}],
  ['bad_flag', '`margin`', gain, { margin: -1 }],
  ['bad_flag', '"x"', gain, { benchmarkScale: ['y=0-1'] }],
])('refuses with %s (case %#)', (code, text, rows, options) => {
  expect(() => compare(rows, options)).toThrow(refusal(code, text));
});
