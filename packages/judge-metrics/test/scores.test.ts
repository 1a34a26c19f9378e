import { tableOf } from '@floor/core';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { judgeMetrics } from '../src/index.js';
import { codes, counts, first, judged, refusal, repeat, scored } from './rows.js';

describe('ratios', () => {
  it('pool sums over items, after the mean over axes and orders', () => {
    const system = first([
      { item: 1, system: 'a', order: 'AB', score: { x: 2, y: 4 }, reference_score: { x: 5, y: 5 } },
      { item: 1, system: 'a', order: 'BA', score: { x: 4, y: 4 }, reference_score: { x: 5, y: 3 } },
      { item: 2, system: 'a', order: 'AB', score: 1, reference_score: 2 },
      { item: 2, system: 'a', order: 'BA', score: 2, reference_score: 2 },
    ]);
    expect(system.raw.value).toBeCloseTo(5 / 6.5, 12);
    expect(system.floorAdjusted.value).toBeCloseTo(3 / 4.5, 12);
    expect(system).toMatchObject({ mean: 2.5, shareAdequate: 0.5, aboveDecline: null });
  });

  it('are 0 at the minimum and 1 at the reference, on any scale', () => {
    const shares = fc.array(fc.integer({ min: 1, max: 100 }), { minLength: 1, maxLength: 12 });
    fc.assert(
      fc.property(
        fc.integer({ min: -500, max: 500 }),
        fc.integer({ min: 1, max: 999 }),
        shares,
        (low, span, parts) => {
          const [min, max] = [low / 10, (low + span) / 10];
          const references = parts.map((part) => min + ((max - min) * part) / 100);
          const ratio = (scores) =>
            first(scored(scores, references), { scale: `${min}..${max}` }).floorAdjusted.value;
          expect(ratio(references.map(() => ({ x: min, y: min, z: min })))).toBe(0);
          expect(ratio(references)).toBe(1);
        },
      ),
      { seed: 1, numRuns: 50 },
    );
  });

  it('are null where the reference is at the minimum', () => {
    const result = judged(scored([2, 3], 1));
    expect(result.systems[0]).toMatchObject({ floorAdjusted: null, raw: { value: 2.5 } });
    expect(codes(result)).toContain('reference_at_minimum');
  });

  it('never guess the scale', () => {
    expect(refusal(() => judgeMetrics(scored([1, 5]))).code).toBe('missing_scale');
    expect(refusal(() => judged(scored([1]), { scale: '5-1' })).code).toBe('bad_scale');
  });

  it('do not depend on the order of the rows, and are strict JSON', () => {
    const row = fc.record({
      item: fc.constantFrom('__proto__', 'b', 'c', 'd'),
      system: fc.constantFrom('constructor', 'floor:x'),
      run: fc.constantFrom(1, 2),
      score: fc.constantFrom(1, 2, 5, null),
      reference_score: fc.constantFrom(1, 4, null),
    });
    const rows = fc.uniqueArray(row, { minLength: 1, selector: (r) => `${r.item} ${r.system} ${r.run}` });
    const byName = (result) => new Map(result.systems.map((system) => [system.name, system]));
    fc.assert(
      fc.property(rows, (given) => {
        const result = judged(given);
        expect(JSON.parse(JSON.stringify(result))).toEqual(result);
        expect(byName(judged(given.toReversed()))).toEqual(byName(result));
      }),
      { seed: 2, numRuns: 60 },
    );
  });
});

describe('the decline floor', () => {
  it('makes raw 0.512 into 0.297, and 61% of a raw bar of 0.5 free', () => {
    const system = first(scored([2.56, 2.56]), { decline: 0.306, bar: 0.5, metric: 'raw' });
    expect(system.aboveDecline.value).toBeCloseTo(0.297, 3);
    expect(system.bar.freeShare).toBeCloseTo(0.612, 12);
  });

  it("gives the free share on the bar's own scale", () => {
    const share = (metric) => first(scored([4, 4]), { decline: 0.3, bar: 0.5, metric }).bar.freeShare;
    expect(share('floor-adjusted')).toBeCloseTo(0.5 / 4 / 0.5, 12);
    expect(share('above-decline')).toBe(0);
  });

  it('is measured from declined rows', () => {
    const system = first(scored([5, 4, 1, 2]).map((row) => ({ ...row, declined: row.item > 1 })));
    expect(system.decline).toMatchObject({ source: 'declined-rows', answers: 2, raw: { value: 0.3 } });
    expect(system.aboveDecline.value).toBeCloseTo(0.3 / 0.7, 12);
  });

  it('is measured from the best floor system, which is resampled and not held to the bar', () => {
    const result = judged(
      [
        ...scored(repeat(30, () => 4)),
        ...scored(
          repeat(30, () => 1),
          5,
          { system: 'floor:blank' },
        ),
        ...scored(
          repeat(30, (item) => 1 + (item % 2)),
          5,
          { system: 'floor:decline' },
        ),
      ],
      { bar: 0.6 },
    );
    const { decline, aboveDecline } = result.systems[0];
    expect(decline).toMatchObject({ system: 'floor:decline', raw: { value: 0.3 } });
    expect(aboveDecline.low).toBeLessThan(aboveDecline.value - 0.005);
    expect(result.verdict).toBe('BAR_MET');
  });
});

describe('verdicts', () => {
  it('count ties as half', () => {
    const winners = [
      ...repeat(3, () => 'system'),
      ...repeat(5, () => 'tie'),
      ...repeat(2, () => 'reference'),
    ];
    const [system] = judgeMetrics(winners.map((winner, item) => ({ item, system: 'a', winner }))).systems;
    expect(system).toMatchObject({ winRate: { value: 0.55 }, raw: null, floorAdjusted: null, mean: null });
  });

  it('stand only if both orders agree', () => {
    const row = (item, order, winner) => ({ item, system: 'a', order, winner });
    const system = first([
      row(1, 'system-first', 'system'),
      row(1, 'reference-first', 'reference'),
      row(2, 'system-first', 'system'),
      row(2, 'reference-first', 'system'),
      row(3, 'system-first', 'system'),
    ]);
    expect(counts(system)).toEqual([1, 1, 0]);
    expect(system).toMatchObject({ incompleteItems: ['3'], position: { pairs: 2, consistent: 1 } });
    expect(system.position.firstSlotAdvantage.value).toBe(0.25);
    expect(system.bounds.winRate).toEqual({ low: 2 / 3, high: 2.5 / 3 });
    expect(counts(first([row(1, 'x', 'system'), row(1, 'y', 'tie')]))).toEqual([0, 1, 0]);
  });

  it("follow the judge's word over the scores, and are given per run", () => {
    const system = first([
      ...scored([3, 3], 5, { run: 1, winner: 'system' }),
      ...scored([3, 5], 5, { run: 2 }),
    ]);
    expect(system.runs.map(counts)).toEqual([
      [2, 0, 0],
      [0, 1, 1],
    ]);
    expect(counts(system)).toEqual([2, 1, 1]);
  });

  it('use one order with a warning', () => {
    const result = judged(scored([3, 4], 5, { order: 'system-first' }));
    expect(result.systems[0].items).toBe(2);
    expect(codes(result)).toContain('one_order');
  });

  it('meet no bar if the system was always shown first', () => {
    const verdictIn = (order) => judged(scored(Array(60).fill(5), 5, { order }), { bar: 0.5 }).verdict;
    expect(['system-first', 'reference-first'].map(verdictIn)).toEqual(['BAR_MISSED', 'BAR_MET']);
  });

  it("keep Clopper and Pearson's width when every item is won", () => {
    expect(
      first(
        scored(
          repeat(20, () => 5),
          4,
        ),
      ).winRate.low,
    ).toBeCloseTo(0.025 ** (1 / 20), 9);
  });
});

describe('missing and wrong scores', () => {
  it('name the run that leaves most items unscored', () => {
    const rows = scored([1, 2, 3, 4]).map((row, i) => ({ ...row, run: i === 0 ? 'l' : '1' }));
    const { message } = judged([...rows, { ...rows[0], run: '1' }]).warnings.find(
      ({ code }) => code === 'unscored_items',
    );
    expect(message).toContain('only 1 of 4 items are scored, since most have no score in run "l".');
  });

  const failing = scored([5, 4, 'unable to grade', 3]);

  it('leave both sums, and are bounded', () => {
    expect(first(failing)).toMatchObject({
      items: 3,
      unscored: 1,
      floorAdjusted: { value: 0.75 },
      bounds: { floorAdjusted: { low: 0.5625, high: 0.8125 } },
    });
  });

  it('can be refused, or put at the minimum', () => {
    expect(refusal(() => judged(failing, { missing: 'fail' })).faults).toMatchObject([{ row: 3 }]);
    expect(first(failing, { missing: 'floor' })).toMatchObject({
      items: 4,
      floored: 1,
      floorAdjusted: { value: 0.5625 },
    });
  });

  it('never flatter a system when its reference is what failed', () => {
    const system = first(scored([3, 3], [4, null]), { missing: 'floor' });
    expect(system.floorAdjusted.value).toBeCloseTo(4 / 6, 12);
    expect(system.bounds.floorAdjusted).toEqual({ low: 4 / 7, high: 4 / 3 });
  });

  it('take an item out of every run if one run lacks it', () => {
    const system = first([...scored([5, 1], 5, { run: 1 }), ...scored([3], 5, { run: 2 })]);
    expect(system).toMatchObject({
      items: 1,
      unscored: 1,
      floorAdjusted: { value: 0.75, low: null },
    });
  });

  it('outside the scale are an error that names the rows, and are never clamped', () => {
    const rows = scored([3, 45, 0]);
    expect(refusal(() => judged(rows)).faults.map(({ row }) => row)).toEqual([2, 3]);
    expect(first(rows, { outOfRange: 'missing' })).toMatchObject({ mean: 3, unscored: 2 });
    expect(first(rows, { outOfRange: 'keep' }).mean).toBe(16);
    expect(refusal(() => judged(scored([{ x: 0, y: 5 }]))).code).toBe('out_of_range');
  });

  it.each([
    ['duplicate_judgment', [...scored([3]), ...scored([4])]],
    ['bad_order', ['x', 'y', 'z'].flatMap((order) => scored([3], 5, { order }))],
    ['bad_value', scored([3], 5, { winner: 'A' })],
    ['missing_value', scored([3], 5, { item: '' })],
    ['bad_value', [...scored([3], 5, { run: 1 }), ...scored([3])]],
    ['conflicting_item', [1, 2].flatMap((run) => scored([3], 5, { run, category: run }))],
    ['unknown_format', [{ text: 'hello' }]],
    ['no_rows', []],
    ['bad_rows', [null]],
  ])('are refused as %s', (code, rows) => {
    expect(refusal(() => judged(rows)).code).toBe(code);
  });
});

describe('a reference that is a system', () => {
  const rows = [...scored([3, 5], null), ...scored([5, 3, 5], null, { system: 'b' })];

  it('is paired by item, and its items that the system lacks are unscored', () => {
    const [a, b] = judged(rows, { reference: 'b' }).systems;
    expect(a).toMatchObject({ items: 2, unscored: 1, wins: 1, losses: 1, floorAdjusted: { value: 1 } });
    expect(a.bounds.floorAdjusted).toEqual({ low: 0.6, high: 1 });
    expect(b).toMatchObject({ role: 'reference', raw: { value: 1 }, ties: 3 });
  });

  it('must exist, and without one there are no ratios', () => {
    expect(refusal(() => judged(rows, { reference: 'c' })).code).toBe('unknown_reference');
    expect(first(rows)).toMatchObject({ mean: 4, raw: null, wins: null, winRate: null });
  });
});

describe('several files', () => {
  it('are runs if they judge the same items, and parts of one run if not', () => {
    const rows = scored([1, 2, 3, 4]);
    const runsOf = (...parts) => first(parts.map((part, index) => tableOf(part, `${index}.csv`))).runs;
    expect(runsOf(rows, scored([5, 5, 5, 5])).map(({ run, mean }) => [run, mean])).toEqual([
      ['0.csv', 2.5],
      ['1.csv', 5],
    ]);
    expect(runsOf(rows.slice(0, 2), rows.slice(2))).toMatchObject([{ mean: 2.5 }]);
  });
});
