import { meanEstimate, seeded, shuffle } from '@floor/stats';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { measureLift } from '../src/index.js';

const NOW = '2026-03-05T12:00:00Z';
const FOUR_DAYS_EARLIER = '2026-03-01T12:00:00Z';
const each = (count, score) => Array.from({ length: count }, (_, task) => score(task));
const rowsOf = (solver, scores, more = {}) =>
  scores.map((score, task) => ({ task_id: `t${task}`, solver, score, timestamp: NOW, ...more }));
const below = (ones, count = 100) => each(count, (task) => Number(task < ones));
const first = async (rows, options = {}) => (await measureLift(rows, options)).solvers[0];
const codes = (result) => result.warnings.map(({ code }) => code);
const model = rowsOf('model', below(70));

describe('the lift', () => {
  const letters = [0, 1, 2, 3].flatMap((key) =>
    rowsOf(
      `floor:always-${'ABCD'[key]}`,
      each(40, (task) => Number(task % 4 === key)),
    ),
  );

  it('is +0.65 over the best of four letters, and -0.10 per task', async () => {
    const rows = [...letters, ...rowsOf('model', below(36, 40))];
    const result = await measureLift(rows);
    expect(result.solvers).toHaveLength(1);
    expect(result.solvers[0].lift.value).toBeCloseTo(0.65, 12);
    expect(result.solvers[0].perTaskLift.value).toBeCloseTo(-0.1, 12);
    expect(result.meetsBar).toBe(true);
    expect((await measureLift(rows, { floor: 'per-task' })).meetsBar).toBe(false);
  });

  it('counts tasks, not repeats', async () => {
    const rows = each(5, (run) => rowsOf('model', [1, 1, 0, 0], { run })).flat();
    expect(await first(rows)).toMatchObject({ tasks: 4, rows: 20, standardError: expect.closeTo(0.2887, 4) });
  });

  it('has width when every task differs alike', async () => {
    const { lift, meetsBar } = await first([...rowsOf('floor:noop', [0, 0]), ...rowsOf('model', [1, 1])]);
    expect(lift).toMatchObject({ value: 1, high: 1, method: 'exact' });
    expect(lift.low).toBeLessThan(0);
    expect(meetsBar).toBe(false);
  });

  it('holds the low end, not the value, to the bar', async () => {
    const rows = [...rowsOf('floor:noop', below(30)), ...model];
    const { lift } = await first(rows);
    expect(lift).toMatchObject({
      low: expect.closeTo(0.31, 1),
      high: expect.closeTo(0.5, 1),
      method: 'exact',
    });
    expect((await first(rows, { bar: lift.low - 0.001 })).meetsBar).toBe(true);
    expect((await first(rows, { bar: lift.low })).meetsBar).toBe(false);
  });

  it('reaches further than Student where a tail is long', async () => {
    const scores = each(50, (task) => ((task + 0.5) / 50) ** 19);
    const { lift, meetsBar } = await first([
      ...rowsOf('floor:noop', below(0, 50)),
      ...rowsOf('model', scores),
    ]);
    expect(lift.high - lift.value).toBeGreaterThan(1.3 * 1.96 * meanEstimate(scores).standardError);
    // A floor that passed one task in twenty would undo this lift, and 50 tasks miss that 8% of the time.
    expect([lift.guarded, meetsBar]).toEqual([true, false]);
  });

  it('takes Student’s interval for very many graded tasks', async () => {
    const tasks = 50_001;
    const { lift } = await first([
      ...rowsOf('floor:noop', below(0, tasks)),
      ...rowsOf(
        'model',
        each(tasks, (task) => task / (tasks - 1)),
      ),
    ]);
    const reach = 1.96 / Math.sqrt(12 * tasks);
    expect(lift).toMatchObject({
      method: 'student',
      low: expect.closeTo(0.5 - reach, 6),
      high: expect.closeTo(0.5 + reach, 6),
    });
  });

  it('is wider when tasks move in clusters', async () => {
    const rows = [
      ...rowsOf('floor:noop', below(0, 400)),
      ...rowsOf('model', below(200, 400)).map((row, task) => ({
        ...row,
        cluster: `c${Math.floor(task / 10)}`,
      })),
    ];
    const width = ({ lift }) => lift.high - lift.low;
    expect(width(await first(rows)) / width(await first(rows, { clustered: false }))).toBeCloseTo(
      Math.sqrt(10),
      0,
    );
  });

  it('does not depend on the order of rows, and never falls below the per-task lift', async () => {
    const scores = fc.array(fc.constantFrom(0, 0.25, 1), { minLength: 45, maxLength: 45 });
    const property = fc.asyncProperty(scores, scores, scores, async (own, a, b) => {
      const rows = [...rowsOf('__proto__', own), ...rowsOf('floor:a', a), ...rowsOf('floor:b', b)];
      const { lift, perTaskLift } = await first(rows, { resamples: 1000 });
      const again = await first(shuffle([...rows], seeded(1)), { resamples: 1000 });
      for (const key of ['value', 'low', 'high']) expect(again.lift[key]).toBeCloseTo(lift[key], 10);
      expect(lift.low <= lift.value && lift.value <= lift.high).toBe(true);
      expect(perTaskLift.value).toBeLessThanOrEqual(lift.value + 1e-12);
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  it.each([{ window: '24' }, { resamples: 10 }, { resamples: 1e9 }, { scale: '1-5' }, { resolve: 0 }])(
    'refuses %o',
    async (options) => {
      await expect(measureLift(model, options)).rejects.toMatchObject({ code: 'bad_flag' });
    },
  );
});

describe('what may be claimed', () => {
  const floor = (more) => rowsOf('floor:noop', below(30), more);
  const noNumber = {
    lift: null,
    perTaskLift: null,
    liftBounds: null,
    floor: null,
    sampleSize: null,
    meetsBar: false,
  };

  it('gives no lift if one task has no floor, and names the task', async () => {
    const solver = await first([...floor({}).filter((row) => row.task_id !== 't41'), ...model]);
    expect(solver).toMatchObject({
      tier: 'raw',
      score: 0.7,
      tasksWithoutFloor: ['t41'],
      direction: null,
      ...noNumber,
    });
  });

  it.each([
    ['other_window', { timestamp: FOUR_DAYS_EARLIER }],
    ['unknown_window', { timestamp: undefined }],
    ['other_pack', { pack: 'b' }],
    ['other_pack', { pack: 'b', derived: true }],
  ])('gives a direction and no number for %s', async (obstacle, more) => {
    const rows = [
      ...floor(more),
      ...model.map((row, task) => ({ ...row, pack: 'a', category: `c${task % 2}` })),
    ];
    const solver = await first(rows);
    expect(solver).toMatchObject({ tier: 'directional', obstacle, direction: 'above', ...noNumber });
    expect(solver.categories.map(({ lift }) => lift)).toEqual([null, null]);
  });

  it('takes a derived floor, a wider window or an offset into account', async () => {
    const stale = { timestamp: FOUR_DAYS_EARLIER };
    expect((await first([...floor({ ...stale, derived: true }), ...model])).tier).toBe('lift');
    expect((await first([...floor(stale), ...model], { window: '4d' })).tier).toBe('lift');
    expect((await first([...floor({ timestamp: '2026-03-04T08:00:00-05:00' }), ...model])).tier).toBe('lift');
  });

  it('lets a fresh run of a floor replace a stale one', async () => {
    const stale = rowsOf('floor:noop', below(0), { timestamp: FOUR_DAYS_EARLIER });
    expect((await first([...stale, ...floor({}), ...model])).lift.value).toBeCloseTo(0.4, 12);
  });

  it('does not let a weak fresh floor hide a strong stale one', async () => {
    const stale = (ones) => rowsOf('floor:regex', below(ones), { timestamp: FOUR_DAYS_EARLIER });
    expect((await first([...stale(65), ...floor({}), ...model])).tier).toBe('directional');
    const result = await measureLift([...stale(10), ...floor({}), ...model]);
    expect(result.solvers[0].tier).toBe('lift');
    expect(codes(result)).toContain('floor_left_out');
  });

  it('keeps a strong floor that lacks one task', async () => {
    const result = await measureLift([...rowsOf('floor:blind', below(65, 99)), ...floor({}), ...model]);
    expect(result.solvers[0].lift.value).toBeCloseTo(0.05, 12);
    expect(codes(result)).toContain('partial_floor');
  });

  it('warns of a changing model, a lone no-op floor and no pack hash', async () => {
    const rows = [
      ...floor({}),
      ...model.slice(0, 20).map((row, task) => ({ ...row, model: `v${task % 2}` })),
    ];
    expect(codes(await measureLift(rows)).sort()).toEqual([
      'model_changed',
      'no_pack_hash',
      'only_noop_floor',
      'tasks_not_run',
    ]);
  });

  it('does not pass a log of floors alone', async () =>
    expect((await measureLift(floor({}))).meetsBar).toBe(false));
});

describe('unscored tasks', () => {
  it('reads 2 passes, 3 fails and 5 time-outs as 5 of 10 scored', async () => {
    const result = await measureLift(rowsOf('model', [1, 1, 0, 0, 0, null, null, null, null, null]));
    expect(result.solvers[0]).toMatchObject({
      tasks: 10,
      scored: 5,
      score: 0.4,
      scoreBounds: { low: 0.2, high: 0.7 },
    });
    expect(result.warnings[0].message).toContain('5 of 10 scored');
  });

  it('meets no bar that they could cost', async () => {
    const solver = await first([
      ...rowsOf(
        'floor:noop',
        each(100, (task) => task % 2),
      ),
      ...rowsOf(
        'model',
        each(100, (task) => (task < 50 ? 1 : null)),
      ),
    ]);
    expect(solver.lift.low).toBeGreaterThan(0.3);
    expect(solver).toMatchObject({
      meetsBar: false,
      liftBounds: { worst: { value: 0 }, best: { value: 0.5 } },
    });
  });

  it('counts an unscored repeat in the bounds', async () => {
    const solver = await first([...rowsOf('model', [1, 1]), ...rowsOf('model', [1, null])]);
    expect(solver).toMatchObject({ scored: 2, score: 1, scoreBounds: { low: 0.75, high: 1 } });
  });
});

describe('beside the lift', () => {
  it("compares candidates, with Holm's correction", async () => {
    const { comparisons } = await measureLift([
      ...model,
      ...rowsOf('b', below(65)),
      ...rowsOf('c', below(62)),
    ]);
    // The pairs differ on 5, 8 and 3 tasks, all one way.
    expect(comparisons.map(({ p }) => p)).toEqual([2 / 32, 2 / 256, 2 / 8].map((p) => expect.closeTo(p, 12)));
    expect(comparisons.map(({ adjP }) => adjP)).toEqual(
      [4 / 32, 6 / 256, 2 / 8].map((p) => expect.closeTo(p, 12)),
    );
  });

  it('gives the tasks needed for a lift', async () => {
    // The differences have variance 0.24 × 100/99, and (1.96 + 0.8416)² × 0.2424 / 0.1² is 190.3. The exact test needs a few more.
    const { sampleSize } = await first([...rowsOf('floor:noop', below(30)), ...model], { resolve: 0.1 });
    expect(sampleSize.tasksNeeded / 191).toBeCloseTo(1.1, 1);
  });

  it('counts the tasks needed against the floor that is hardest to beat, of two that score alike', async () => {
    const floors = [...rowsOf('floor:a', below(50)), ...rowsOf('floor:b', below(50).reverse())];
    // Against b the differences are 50 of +1, 2 of 0 and 48 of -1, so 2.8016² × 0.9895 / 0.02² is 19,416.1.
    const { sampleSize } = await first([...floors, ...rowsOf('model', below(52))]);
    expect(sampleSize.tasksNeeded / 19_417).toBeCloseTo(1, 1);
  });

  it('refuses a score so large that its sums would overflow', async () => {
    await expect(measureLift(rowsOf('model', [1e308, 1e308]))).rejects.toThrow(/limit of ±1e15/);
  });
});
