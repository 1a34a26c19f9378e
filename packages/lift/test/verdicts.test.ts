import { binomialMasses, normalDraw, seeded } from '@floor/stats';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { measureLift } from '../src/index.js';

const each = (count, score) => Array.from({ length: count }, (_, task) => score(task));
const below = (ones, count = 100) => each(count, (task) => Number(task < ones));
const rowsOf = (solver, scores, more = {}) =>
  scores.map((score, task) => ({
    task_id: `t${task}`,
    solver,
    score,
    derived: solver.startsWith('floor:'),
    ...more,
  }));
const lift = (rows, options = {}) => measureLift(rows, { resamples: 1000, ...options });
const first = async (rows, options = {}) => (await lift(rows, options)).solvers[0];
const logOf = (rows, more) => ({
  rows,
  inputs: [],
  benchmarks: [],
  checks: [],
  doubts: [],
  cutOff: [],
  warnings: [],
  ...more,
});
const codes = (warnings) => warnings.map(({ code }) => code);
const close = (value) => expect.closeTo(value, 10);
const floor = rowsOf('floor:noop', below(30));
const model = rowsOf('model', below(70));

describe('a pass needs evidence', () => {
  it.each(
    [2, 3, 5, 10, 20, 50].flatMap((tasks) => [
      [tasks, [0.9, 1], [0.9, 0]],
      [tasks, [0, 0.1], [1, 0.1]],
    ]),
  )(
    'passes +0.1 on nine tasks in ten and −0.9 on the rest at most one time in 20, on %i tasks of %j or %j',
    async (tasks, usual, rare) => {
      let passed = 0;
      for (const [losses, mass] of [...binomialMasses(tasks, 0.1).entries()].slice(0, 6)) {
        const lost = below(losses, tasks);
        const rows = [
          ...rowsOf(
            'floor:a',
            lost.map((loss) => (loss ? rare : usual)[0]),
          ),
          ...rowsOf(
            'model',
            lost.map((loss) => (loss ? rare : usual)[1]),
          ),
        ];
        if ((await lift(rows)).meetsBar) passed += mass;
      }
      expect(passed).toBeLessThanOrEqual(0.05);
    },
  );

  it('counts the tasks that a candidate lacks as unscored, unless they are a declared subset', async () => {
    const rows = [...rowsOf('floor:noop', below(0, 60)), ...rowsOf('model', below(12, 12))];
    expect(await first(rows, { bar: 0.3 })).toMatchObject({
      tasks: 60,
      scored: 12,
      missingTasks: 48,
      meetsBar: false,
    });
    expect(await first(rows, { bar: 0.3, subset: true })).toMatchObject({
      tasks: 12,
      missingTasks: 48,
      meetsBar: true,
    });
  });

  it("does not ask for the tasks of a floor's other pack", async () => {
    const other = rowsOf('floor:noop', below(0, 50), { pack: 'b' }).map((row) => ({
      ...row,
      task_id: `b${row.task_id}`,
    }));
    const rows = [...floor, ...model].map((row) => ({ ...row, pack: 'a' }));
    expect(await first([...rows, ...other])).toMatchObject({ tasks: 100, meetsBar: true });
  });

  it('never turns a missed bar into a met one when tasks are deleted or fail', async () => {
    const levels = fc.constantFrom([0, 1], [0, 0.5, 1], [0.1, 0.4, 0.45, 0.5, 1]);
    const task = fc.record({ own: fc.nat(), a: fc.nat(), b: fc.nat(), fate: fc.nat(9) });
    const tasks = fc.array(task, { minLength: 2, maxLength: 80, size: 'max' });
    const property = fc.asyncProperty(levels, tasks, fc.boolean(), async (scores, all, lowerIsBetter) => {
      const of = (solver, key) =>
        rowsOf(
          solver,
          all.map((one) => scores[one[key] % scores.length]),
        );
      const floors = [...of('floor:a', 'a'), ...of('floor:b', 'b')];
      const own = of('model', 'own');
      // The least bar that the whole log misses.
      const bar = (await first([...floors, ...own], { lowerIsBetter })).lift.low;
      const damaged = own.flatMap((row, i) => [[], [{ ...row, error: 'time-out' }]][all[i].fate] ?? [row]);
      expect((await lift([...floors, ...damaged], { bar, lowerIsBetter })).meetsBar).toBe(false);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  it.each([
    [
      'an import that differs',
      'figure_differs',
      logOf([...floor, ...model], { doubts: [{ solver: 'model', code: 'figure_differs', message: '.' }] }),
    ],
    [
      "a floor's import that differs",
      'figure_differs',
      logOf([...floor, ...model], {
        doubts: [{ solver: 'floor:noop', code: 'figure_differs', message: '.' }],
      }),
    ],
    ['a cut-off log', 'cut_off_log', logOf([...floor, ...model], { cutOff: ['model'] })],
    [
      'a model that changes',
      'model_changed',
      [...floor, ...model.map((row, i) => ({ ...row, model: `v${i % 2}` }))],
    ],
    [
      'a scorer that no floor had',
      'setups_differ',
      [...floor.map((row) => ({ ...row, setup: 'a' })), ...model.map((row) => ({ ...row, setup: 'b' }))],
    ],
    [
      'an error where the worst score is unknown',
      'scale_unknown',
      [...floor, ...rowsOf('model', [...each(98, () => 1), -0.1, null])],
    ],
  ])('gives no pass for %s', async (_, code, input) => {
    const solver = await first(input);
    expect([solver.direction, codes(solver.doubts), solver.meetsBar]).toEqual(['above', [code], false]);
  });

  it('gives two candidates an interval that agrees with their p-value', async () => {
    for (const wins of [3, 5, 6, 9, 12]) {
      const rows = [
        ...rowsOf('a', below(0, 12)),
        ...rowsOf(
          'b',
          below(wins, 12).map((win, task) => win * (task % 2 ? 1 : 0.8)),
        ),
      ];
      const [{ difference, p }] = (await lift(rows)).comparisons;
      expect(difference.low > 0).toBe(p < 0.05);
    }
  });
});

describe('where lower is better', () => {
  it('keeps the scores as they are, and calls a fall a lift', async () => {
    const rows = [
      ...rowsOf('floor:a', below(70)),
      ...rowsOf('floor:b', below(90)),
      ...rowsOf('careful', below(20)),
      ...rowsOf('sloppy', below(95)),
    ];
    const { solvers, floors, meetsBar } = await lift(rows, { lowerIsBetter: true });
    expect(floors.map(({ score }) => score)).toEqual([0.7, 0.9]);
    expect(solvers).toMatchObject([
      {
        name: 'careful',
        score: 0.2,
        floor: { name: 'floor:a', score: 0.7 },
        lift: { value: close(0.5) },
        meetsBar: true,
      },
      { name: 'sloppy', score: 0.95, direction: 'below', meetsBar: false },
    ]);
    // scipy.stats.binomtest(20, 100).proportion_ci()
    expect(solvers[0].scoreInterval).toEqual({
      low: expect.closeTo(0.1267, 4),
      high: expect.closeTo(0.2918, 4),
    });
    expect(meetsBar).toBe(false);
  });

  it('takes the direction of each benchmark from its log', async () => {
    const of = (benchmark, own) =>
      [...floor, ...rowsOf('model', below(own))].map((row) => ({ ...row, benchmark }));
    const benchmarks = ['acc', 'wer'].map((name) => ({
      name,
      lowerIsBetter: name === 'wer',
      scale: null,
      share: null,
    }));
    const result = await lift(logOf([...of('acc', 40), ...of('wer', 90)], { benchmarks }));
    expect(result.solvers[0]).toMatchObject({
      tasks: 200,
      lift: { value: close(-0.25) },
      direction: 'below',
    });
    expect(codes(result.warnings)).toContain('mixed_directions');
  });
});

it('gives each benchmark the share that its tool gives it', async () => {
  const of = (benchmark, passes, tasks) =>
    [...rowsOf('floor:a', below(tasks / 10, tasks)), ...rowsOf('model', below(passes, tasks))].map((row) => ({
      ...row,
      benchmark,
    }));
  const benchmarks = ['a', 'b'].map((name) => ({ name, lowerIsBetter: null, scale: null, share: 0.5 }));
  const solver = await first(logOf([...of('a', 81, 90), ...of('b', 3, 10)], { benchmarks }));
  expect(solver).toMatchObject({ score: close(0.6), lift: { value: close(0.5) } });
});

describe('weights', () => {
  const weightsOf = (list) => list.map((weight, task) => ({ task_id: `t${task}`, weight }));
  // A cue gives away four tasks in five, so those get a quarter of the others' weight.
  const weights = weightsOf(each(1000, (task) => (task % 5 ? 0.625 : 2.5)));

  it('put a solver that only uses the cue at chance, and leave one that ignores it, whatever the tier', async () => {
    const rows = [
      ...rowsOf(
        'cue',
        each(1000, (task) => Number(task % 5 > 0)),
      ),
      ...rowsOf('able', below(700, 1000)),
    ];
    expect((await lift(rows, { weights })).solvers).toMatchObject([
      { name: 'able', weighted: { value: close(0.7) } },
      { name: 'cue', tier: 'raw', score: 0.8, weighted: { value: close(0.5), effectiveRows: close(640) } },
    ]);
  });

  it('give no pass on a part of their tasks, unless it is called a subset', async () => {
    const cued = (rows) => rows.filter((_, task) => task % 5 > 0);
    const rows = [
      ...cued(
        rowsOf(
          'cue',
          each(1000, () => 1),
        ),
      ),
      ...cued(
        rowsOf(
          'floor:noop',
          each(1000, (task) => task % 2),
        ),
      ),
    ];
    expect(await first(rows, { weights })).toMatchObject({
      meetsBar: false,
      doubts: [{ code: 'unused_weights' }],
    });
    expect(await first(rows, { weights, subset: true })).toMatchObject({ meetsBar: true });
  });

  it('give an interval that covers, when a few tasks weigh much', async () => {
    const random = seeded(1);
    let covered = 0;
    for (let trial = 0; trial < 200; trial++) {
      const heavy = weightsOf(each(80, () => Math.exp(normalDraw(random))));
      const { weighted } = await first(
        rowsOf(
          'model',
          each(80, () => Number(random.next() < 0.85)),
        ),
        { weights: heavy },
      );
      covered += Number(weighted.low <= 0.85 && 0.85 <= weighted.high);
    }
    expect(covered).toBeGreaterThanOrEqual(186);
  });

  it.each([
    ['missing_weight', weights.slice(1, 100)],
    ['missing_weight', [{ task_id: 'other', weight: 1 }]],
    ['duplicate_id', [...weights, weights[0]]],
    ['bad_weight', weightsOf([-1])],
    ['bad_weight', weightsOf([''])],
    ['bad_weight', weightsOf(each(100, () => 0))],
    ['missing_column', [{ task_id: 't0', w: 1 }]],
  ])('are refused with %s', async (code, given) => {
    await expect(lift(model, { weights: given })).rejects.toMatchObject({ code });
  });
});

describe('as a library', () => {
  it('warns of an unknown option', async () => {
    const { warnings } = await lift([...floor, ...model], { barr: 0.9 });
    expect(warnings[0]).toMatchObject({ code: 'unknown_option', message: expect.stringContaining('barr') });
  });

  it('reads a Date and a boolean score', async () => {
    const rows = [...floor, ...model].map((row) => ({
      ...row,
      derived: false,
      score: row.score === 1,
      timestamp: new Date(2026, 2, 5),
    }));
    expect(await first(rows)).toMatchObject({ tier: 'lift', score: 0.7 });
    expect(await first(rows.map((row) => ({ ...row, note: '' })))).toMatchObject({
      tier: 'lift',
      score: 0.7,
    });
  });

  it('reads records with other keys', async () => {
    const rows = model.map(({ task_id, score }) => ({ question: task_id, model: 'm', correct: score === 1 }));
    expect(await first(rows, { taskKey: 'question' })).toMatchObject({ name: 'm', score: 0.7 });
  });

  it.each([['1-5'], ['1:5'], ['1..5'], [[1, 5]]])('reads the scale %j', async (scale) => {
    expect((await lift(rowsOf('model', [2, 3]), { scale })).settings.range).toEqual({ low: 1, high: 5 });
  });

  it('names an option by its key', async () => {
    await expect(lift(model, { window: 'soon' })).rejects.toMatchObject({
      message: expect.not.stringContaining('--'),
      faults: [{ option: 'window' }],
    });
  });

  it.each([[null], ['text'], [[1, 2]], [[model[0], null]]])('refuses the input %j', async (input) => {
    await expect(lift(input)).rejects.toMatchObject({ name: 'InputError' });
  });
});
