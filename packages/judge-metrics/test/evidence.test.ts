import { seeded } from '@floor/stats';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { freezePlan, judgeMetrics } from '../src/index.js';
import { codes, first, judged, repeat, scored } from './rows.js';

const constant = (count, score, system = 'a') =>
  scored(
    repeat(count, () => score),
    5,
    { system },
  );

describe('the evidence for a bar', () => {
  it("is Clopper and Pearson's where answers pass or fail", () => {
    // scipy.stats.binomtest(17, 20).proportion_ci().low, and 0.025 ** (1 / 2).
    expect(
      first(scored(repeat(20, (item) => (item < 17 ? 5 : 1))), { bar: 0.5 }).floorAdjusted.low,
    ).toBeCloseTo(0.621073, 5);
    expect(first(constant(2, 5), { bar: 0.95 })).toMatchObject({
      floorAdjusted: { low: expect.closeTo(0.158114, 5) },
      // 0.95 ** 72 is the first power under 0.025.
      bar: { met: false, checks: [{ itemsNeeded: 72 }] },
    });
    expect([71, 72].map((count) => first(constant(count, 5), { bar: 0.95 }).bar.met)).toEqual([false, true]);
  });

  it('counts the items and runs that only other systems have, unless that was meant', () => {
    const fewerItems = [...constant(30, 5), ...constant(60, 5, 'b')];
    expect(first(fewerItems, { bar: 0.7 })).toMatchObject({ unscored: 30, bar: { met: false } });
    expect(judged(fewerItems, { bar: 0.7, subset: true }).verdict).toBe('BAR_MET');
    const inRun = (run, system) => constant(30, 5, system).map((row) => ({ ...row, run }));
    const fewerRuns = [...inRun(1, 'a'), ...inRun(1, 'b'), ...inRun(2, 'b')];
    expect([false, true].map((subset) => first(fewerRuns, { bar: 0.7, subset }).bar.met)).toEqual([
      false,
      true,
    ]);
  });

  it('includes a lead over every floor', () => {
    const result = judged(
      [...constant(40, 4), ...constant(40, 1, 'floor:decline'), ...constant(40, 4, 'floor:boast')],
      { bar: 0.5 },
    );
    expect(result.verdict).toBe('BAR_MISSED');
    expect(result.systems[0]).toMatchObject({
      bestFloor: { system: 'floor:boast', mean: 4 },
      bar: { doubts: [expect.stringMatching(/above floor:boast\.$/)] },
    });
    expect(codes(result)).toEqual(expect.arrayContaining(['floor_rewarded', 'not_above_floor']));
    expect(judged(constant(40, 2), { bar: 0.3, metric: 'raw', decline: 0.4 }).verdict).toBe('BAR_MISSED');
  });

  it('is not helped by a floor whose judgments failed, nor hindered by one with items of its own', () => {
    expect(judged([...constant(40, 4), ...constant(40, null, 'floor:x')], { bar: 0.5 }).verdict).toBe(
      'BAR_MISSED',
    );
    const apart = constant(20, 1, 'floor:x').map((row) => ({ ...row, item: `other ${row.item}` }));
    expect(judged([...constant(40, 4), ...apart], { bar: 0.5 }).verdict).toBe('BAR_MET');
  });

  it('is undone by a column that may hold several systems', () => {
    const rows = repeat(40, (id) => ({ id, checkpoint: id % 2, score: 5, reference_score: 5 }));
    expect([undefined, 'none'].map((systemKey) => judged(rows, { bar: 0.5, systemKey }).verdict)).toEqual([
      'BAR_MISSED',
      'BAR_MET',
    ]);
  });

  it("is undone by people's labels that put the system below the bar", () => {
    const verdictWith = (label, metric) =>
      judged(constant(60, 5), { bar: 0.7, metric, decline: 0.2, human: constant(20, label) }).verdict;
    for (const metric of ['floor-adjusted', 'raw', 'above-decline']) {
      expect([verdictWith(5, metric), verdictWith(2, metric)]).toEqual(['BAR_MET', 'BAR_MISSED']);
    }
  });

  it("needs a plan's floors from the system's own judge, and its score pattern", () => {
    const under = (fields, rows, options = {}) => {
      const plan = { scale: '1-5', bar: 0.5, ...fields };
      return judgeMetrics(rows, {
        plan: { plan, lock: freezePlan(plan, { date: '2026-03-01' }) },
        ...options,
      }).verdict;
    };
    const by = (judge, rows) => rows.map((row) => ({ ...row, judge }));
    const withFloorBy = (judge) => [
      ...by('x', constant(40, 5)),
      ...by(judge, constant(40, 1, 'floor:boast')),
    ];
    expect(['x', 'y'].map((judge) => under({ floors: ['boast'] }, withFloorBy(judge)))).toEqual([
      'BAR_MET',
      'PLAN_BROKEN',
    ]);
    const [rows, fields] = [constant(40, 'facts 1, style [[5]]'), { scorePattern: 'facts (\\d)' }];
    expect([under(fields, rows), under(fields, rows, { scorePattern: '(5)' })]).toEqual([
      'BAR_MISSED',
      'PLAN_BROKEN',
    ]);
    expect(under({}, rows, fields)).toBe('PLAN_BROKEN');
  });

  it('is not raised by a confidence beside the score, an axis that cannot be read, or rows of averages', () => {
    expect(first(scored(['{"score": 1, "confidence": 5}', { rating: 1, confidence: 5 }])).mean).toBe(1);
    expect(first(scored(['So: {"facts": "1/5", "style": 5}', 1]))).toMatchObject({ mean: 1, unscored: 1 });
    const rows = ['a', 'b'].flatMap((system) => [
      ...constant(3, 4, system),
      { item: 'Average', system, score: 4 },
    ]);
    expect(judged(rows).systems).toMatchObject(repeat(2, () => ({ items: 3, unscored: 0 })));
  });

  it('never grows when judgments are deleted or fail', () => {
    const settings = fc.record({
      metric: fc.constantFrom('floor-adjusted', 'raw', 'above-decline'),
      interval: fc.constantFrom('item', 'common-mode'),
      missing: fc.constantFrom('drop', 'floor'),
    });
    const harm = fc.constantFrom('worst items', 'any rows', 'a run', 'an order');
    fc.assert(
      fc.property(fc.nat(), settings, harm, fc.boolean(), (seed, options, kind, deletes) => {
        const random = seeded(seed);
        const between = (low, high) => low + Math.floor(random.next() * (high - low + 1));
        const rowsOf = (system, low, high) =>
          repeat(4 * 16, (at) => ({
            item: at >> 2,
            system,
            run: at & 1,
            order: at & 2 ? 'AB' : 'BA',
            score: between(low, high),
            reference_score: between(3, 5),
          }));
        const [own, others] = [
          rowsOf('a', between(1, 4), 5),
          [...rowsOf('b', 3, 5), ...rowsOf('floor:x', 1, 1)],
        ];
        const isHarmed = {
          'worst items': ({ item }) => own.some((row) => row.item === item && row.score < 3) && item > 0,
          'any rows': () => random.next() < 0.05,
          'a run': ({ run }) => run === 1,
          'an order': ({ order }) => order === 'BA',
        }[kind];
        const harmed = own.flatMap((row) =>
          !isHarmed(row) ? row : deletes ? [] : { ...row, score: null, reference_score: null },
        );
        const check = (rows, bar) =>
          first([...rows, ...others], { ...options, bar, ...(kind === 'a run' && { sigmaRun: 0.01 }) }).bar;
        // The low end itself is the easiest bar that is missed.
        const bar = check(own, 0).checks[0].low ?? 0;
        expect([check(own, bar).met, check(harmed, bar).met]).toEqual([false, false]);
      }),
      { seed: 3, numRuns: 60 },
    );
  }, 60_000);
});
