import { describe, expect, it } from 'vitest';
import { freezePlan, judgeMetrics } from '../src/index.js';
import { codes, judged, refusal, repeat, scored } from './rows.js';

const rows = scored(repeat(40, (item) => 3 + (item % 2))).map((row) => ({
  ...row,
  set: row.item < 20 ? 'dev' : 'test',
}));
const plan = { scale: '1-5', bar: 0.5, resamples: 200 };
const freeze = (content, options = {}) => freezePlan(content, { date: '2026-03-01', ...options });
const under = (content, options = {}, lock = freeze(content), given = rows) =>
  judgeMetrics(given, { ...options, plan: { plan: content, lock } });
const fields = (result) => result.plan.violations.map(({ field }) => field);

describe('the bar', () => {
  it('is met by the low end, not by the point', () => {
    expect(judged(rows, { bar: 0.55 }).verdict).toBe('BAR_MET');
    expect(judged(rows, { bar: 0.62 }).verdict).toBe('BAR_MISSED');
  });

  it('is never failed by a win rate of 0', () => {
    expect(judged(rows, { bar: 0.5 })).toMatchObject({
      verdict: 'BAR_MET',
      systems: [{ winRate: { value: 0 } }],
    });
  });

  it('comes with a warning if declining would reach it', () => {
    expect(codes(judged(rows, { bar: 0.3, metric: 'raw', decline: 0.31 }))).toContain('bar_is_free');
  });

  it('takes unscored items at their worst', () => {
    const result = judged(scored(repeat(40, (item) => (item < 20 ? 5 : null))), { bar: 0.6 });
    expect(result.verdict).toBe('BAR_MISSED');
    expect(result.systems[0]).toMatchObject({
      floorAdjusted: { value: 1 },
      bar: { checks: [{ value: 0.5, unscored: 20 }] },
    });
    expect(judged(scored([null, null]), { bar: 0.1 }).verdict).toBe('BAR_MISSED');
  });

  it('is not met on the bar itself, where unseen items could be worse', () => {
    const exact = scored(repeat(20, () => 3));
    expect(under(plan, {}, undefined, exact).verdict).toBe('BAR_MISSED');
    expect(under({ ...plan, strict: true }, {}, undefined, exact).verdict).toBe('BAR_MISSED');
  });

  it('can use the common-mode interval', () => {
    expect(judged(rows, { bar: 0.55, interval: 'common-mode', sigmaRun: 0.05 }).verdict).toBe('BAR_MISSED');
  });

  it('says how many items would clear it', () => {
    // The SD of an item's ratio is 0.125, and the gap is 0.025: (2.8 × 0.125 / 0.025)² is 196.
    const [check] = judged(rows, { bar: 0.6, resamples: 5000 }).systems[0].bar.checks;
    expect(check.itemsNeeded / 196).toBeGreaterThan(0.85);
    expect(check.itemsNeeded / 196).toBeLessThan(1.15);
  });

  it.each([
    [[{ item: 1, system: 'a', winner: 'system' }], {}],
    [scored([3], null), {}],
    [rows, { metric: 'above-decline' }],
    [rows, { interval: 'common-mode' }],
    [scored([3], 5, { system: 'floor:x' }), {}],
  ])('is refused where nothing can be held against it (%#)', (given, options) => {
    expect(refusal(() => judged(given, { bar: 0.5, ...options })).code).toBe('bar_not_measurable');
  });
});

describe('a frozen plan', () => {
  it('gives the settings, whatever the order of its keys', () => {
    const result = under(
      { resamples: 200, bar: 0.5, scale: '1-5' },
      { scale: '1..5', seed: 11 },
      freeze(plan),
    );
    expect(result).toMatchObject({ verdict: 'BAR_MET', plan: { hash: freeze(plan).hash } });
  });

  it.each([
    ['bar', 0.4],
    ['bar', undefined],
    ['bar', 'low'],
    ['decline', 0.1],
    ['sets', ['dev']],
    ['unheardOf', 1],
  ])('names an edit of %s, and gives no figures', (field, value) => {
    const result = under({ ...plan, [field]: value }, {}, freeze(plan));
    expect(result).toMatchObject({ verdict: 'PLAN_BROKEN', systems: [] });
    expect(fields(result)).toEqual([field]);
  });

  it.each(Object.entries({ bar: 0.4, scale: '0-5', seed: 1, decline: 0.2, missing: 'floor', metric: 'raw' }))(
    'names an option that contradicts %s',
    (field, value) => expect(fields(under(plan, { [field]: value }))).toEqual([field]),
  );

  it('asks for the bar on every set', () => {
    const uneven = rows.map((row) => ({ ...row, score: row.set === 'dev' ? 5 : 2 + (row.item % 2) }));
    expect(under(plan, {}, undefined, uneven).verdict).toBe('BAR_MET');
    const result = under({ ...plan, sets: ['dev', 'test'] }, {}, undefined, uneven);
    expect(result.verdict).toBe('BAR_MISSED');
    expect(result.systems[0].bar.checks.map(({ met }) => met)).toEqual([true, false]);
  });

  it('counts a listed item that was never judged as unscored', () => {
    const [system] = under({ ...plan, sets: [{ name: 'pinned', items: [0, 1, 'gone'] }] }).systems;
    expect(system.bar.checks).toMatchObject([{ items: 3, unscored: 1, value: 5 / 12 }]);
  });

  it.each(Object.entries({ minRuns: 2, sets: ['other'], systems: ['b'], runs: [7] }))(
    'is broken by judgments that fall short of %s',
    (field, value) => expect(fields(under({ ...plan, [field]: value }))).toEqual([field]),
  );

  it('refuses a misspelt field', () => {
    expect(refusal(() => freeze({ ...plan, minruns: 2 })).message).toMatch(/minruns.*minRuns/);
  });
});

describe('an addendum', () => {
  const [second, third] = [
    { ...plan, bar: 0.4 },
    { ...plan, bar: 0.4, strict: true },
  ];
  const once = freeze(second, { lock: freeze(plan), addendum: 'A harder set', date: '2026-03-02' });
  const twice = freeze(third, { lock: once, addendum: 'Asked for', date: '2026-03-03' });

  it('is chained to the entry before it, and shown in the result', () => {
    const result = under(third, {}, JSON.parse(JSON.stringify(twice)));
    expect(result.verdict).toBe('BAR_MET');
    expect(result.plan.addenda).toMatchObject([
      { previous: freeze(plan).hash, changes: [{ field: 'bar', from: 0.5, to: 0.4 }] },
      { previous: once.addenda[0].hash, hash: result.plan.hash },
    ]);
  });

  it('is the only way to freeze an edited plan, and cannot be backdated', () => {
    expect(refusal(() => freeze(second, { lock: freeze(plan) })).message).toMatch(/"bar" was 0.5/);
    expect(refusal(() => freeze(third, { lock: once, addendum: 'x' })).code).toBe('bad_date');
    expect(freeze(second, { lock: once })).toEqual(once);
  });

  it.each([
    ['plan', (lock) => (lock.plan.seed = 3)],
    ['addenda', (lock) => (lock.addenda[0].reason = 'Another')],
    ['addenda', (lock) => lock.addenda.shift()],
  ])('shows an edit of the lock (%#)', (field, edit) => {
    const lock = structuredClone(twice);
    edit(lock);
    expect(under(third, {}, lock).plan.violations[0]).toMatchObject({ code: 'lock_edited', field });
  });
});
