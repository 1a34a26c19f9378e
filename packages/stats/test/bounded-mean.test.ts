import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as stats from '../src/index.js';
import { studentCdf } from '../src/student.js';

const { binomialMasses, boundedMean, boundedMeanTest, clearsBar, guardInterval, seeded, shuffle } = stats;
const range = { low: -1, high: 1 };
const times = (count, value) => Array(count).fill(value);
const signs = (gains, losses, ties) => ({
  values: [...times(gains, 1), ...times(losses, -1), ...times(ties, 0)],
  range,
});
const holds = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 100 });
const sample = fc.array(
  fc.integer({ min: -10, max: 10 }).map((value) => value / 10),
  { minLength: 1, maxLength: 200, size: 'max' },
);

describe('a bounded mean', () => {
  it("has the figures of SciPy's ttest_1samp on an ordinary sample", () => {
    expect(boundedMean(signs(100, 80, 600))).toMatchObject({
      low: expect.closeTo(-0.008097342, 8),
      high: expect.closeTo(0.059379393, 8),
      p: expect.closeTo(0.136134712, 8),
      guarded: false,
    });
  });

  it("is Clopper and Pearson's interval and the sign test, when exact", () => {
    const passes = { values: [...times(3, 1), ...times(17, 0)], range: { low: 0, high: 1 } };
    expect(boundedMean(passes, { exact: true })).toMatchObject({
      low: expect.closeTo(0.032070937, 7),
      high: expect.closeTo(0.378926827, 7),
    });
    for (const [gains, losses] of [
      [5, 0],
      [9, 2],
      [100, 80],
      [70, 200],
      [4500, 4300],
    ]) {
      const p = boundedMeanTest(signs(gains, losses, 40), { exact: true });
      expect(p / stats.signTest(gains, losses)).toBeCloseTo(1, 3);
    }
  });

  it('passes a null with a rare large loss at most 5% of the time, summed over every outcome', () => {
    for (const size of [2, 3, 5, 10, 20, 32, 50, 120]) {
      for (const rare of [0.01, 0.05, 0.1, 0.3, 0.5]) {
        let [own, widened] = [0, 0];
        binomialMasses(size, rare).forEach((mass, losses) => {
          if (losses > size * rare) return;
          const values = [...times(losses, -1), ...times(size - losses, rare / (1 - rare))];
          const value = stats.mean(values);
          if (boundedMean({ values, range }).low > 0) own += mass;
          if (guardInterval({ low: value, high: value }, { values, range }).low > 0) widened += mass;
        });
        expect(Math.max(own, widened)).toBeLessThanOrEqual(0.05);
      }
    }
  });

  it('leaves a value out of its interval exactly when it rejects that value', () => {
    holds(sample, fc.boolean(), (values, exact) => {
      const { low, high } = boundedMean({ values, range }, { exact });
      const p = (against) => boundedMeanTest({ values, range }, { against, exact });
      expect(Math.min(p(low + 1e-6), p(high - 1e-6))).toBeGreaterThan(0.05);
      if (low > -1) expect(p(low - 1e-6)).toBeLessThan(0.05);
      if (high < 1) expect(p(high + 1e-6)).toBeLessThan(0.05);
    });
  });

  it('gives the same figures in any order, with weights too', () => {
    holds(sample, (values) => {
      const of = (list) => boundedMean({ values: list, weights: list.map((value) => 2 + value), range });
      for (const key of ['value', 'low', 'high', 'p'])
        expect(of(shuffle([...values], seeded(1)))[key]).toBeCloseTo(of(values)[key], 9);
    });
  });

  it('never raises its exact low end when a value is lowered', () => {
    holds(sample, (values) => {
      const low = (list) => boundedMean({ values: list, range }, { exact: true }).low;
      expect(low(values.with(0, -1))).toBeLessThanOrEqual(low(values) + 1e-4);
    });
  });

  it("is McNemar's exact test on paired passes: scipy.stats.binomtest(21, 31)", () => {
    const paired = {
      values: [...times(21, 1), ...times(79, 0)],
      baseline: [...times(90, 0), ...times(10, 1)],
      range: { low: 0, high: 1 },
    };
    expect(boundedMean(paired)).toMatchObject({
      value: 0.11,
      p: expect.closeTo(0.070755546, 8),
      method: 'exact',
    });
  });

  it('charges failures and triumphs that were not seen at their cost, by the rule of three', () => {
    const steady = (baseline, value) =>
      boundedMean({ values: times(30, value), baseline: times(30, baseline), range: { low: 0, high: 10 } });
    const unseen = 1 - 0.05 ** (1 / 30);
    expect(steady(7, 8)).toMatchObject({
      low: expect.closeTo(1 - 8 * unseen, 9),
      high: expect.closeTo(1 + 7 * unseen, 9),
      guarded: true,
    });
    expect(steady(1, 2).low).toBeCloseTo(1 - 9 * unseen, 9);
  });

  it('takes copies in one cluster for one task, also across strata', () => {
    const { values } = signs(30, 10, 20);
    const copies = { values, clusters: [...values.keys()], range };
    expect(boundedMean([copies, copies]).low).toBeCloseTo(boundedMean({ values, range }).low, 9);
  });

  it('weighs strata by their shares, and not by their sizes', () => {
    const { value, standardError } = boundedMean([signs(500, 0, 500), { ...signs(0, 20, 80), share: 3 }]);
    expect(value).toBeCloseTo(0.5 / 4 - (0.2 * 3) / 4, 12);
    expect(standardError).toBeCloseTo(Math.sqrt(0.25 / 999 + (9 * 0.16) / 99) / 4, 12);
  });

  it('shows nothing when one unit has nearly all the weight', () => {
    expect(boundedMean({ values: times(500, 1), weights: [1e6, ...times(499, 1)], range }).low).toBeLessThan(
      0,
    );
  });

  it.each([[[]], [[2]], [[Infinity]]])('refuses the values %j', (values) => {
    expect(() => boundedMean({ values, range })).toThrow(expect.objectContaining({ code: 'bad_sample' }));
  });
});

it('clears a bar only with an interval above it, at worst too, and no doubt', () => {
  const interval = { low: 0.2 };
  expect(clearsBar({ interval, atWorst: { low: 0.15 }, doubts: [] }, 0.1)).toBe(true);
  expect(clearsBar({ interval }, 0.2)).toBe(false);
  expect(clearsBar({ interval, atWorst: { low: 0.05 } }, 0.1)).toBe(false);
  expect(clearsBar({ interval, doubts: ['cut off'] }, 0.1)).toBe(false);
  expect(clearsBar({ interval: { low: NaN } }, 0.1)).toBe(false);
  expect(clearsBar({ interval: null }, 0.1)).toBe(false);
});

it("gives Student's table and Cohen's kappa", () => {
  for (const [t, freedom] of [
    [12.706204736, 1],
    [2.262157163, 9],
    [1.962339081, 1000],
  ])
    expect(studentCdf(t, freedom)).toBeCloseTo(0.975, 9);
  const pairs = [...times(20, 'yy'), ...times(5, 'yn'), ...times(10, 'ny'), ...times(15, 'nn')];
  expect(stats.cohenKappa(pairs.map((pair) => [...pair]))).toBeCloseTo(0.4, 12);
  expect([stats.cohenKappa([]), stats.cohenKappa([['a', 'a']])]).toEqual([null, null]);
});

it.each([
  ['signFlipTest', [[0.5, NaN, 1], seeded(1)]],
  [
    'exactPermutationTest',
    [
      [1, NaN],
      [2, 3],
    ],
  ],
  ['signTest', [NaN, 3]],
  ['holm', [[0.01, NaN]]],
  ['benjaminiHochberg', [[0.01, NaN]]],
  ['median', [[1, NaN, 3]]],
  [
    'auroc',
    [
      [1, NaN],
      [0, 1],
    ],
  ],
  ['bootstrapMeans', [[1, NaN], 10, seeded(1)]],
  ['percentileInterval', [[1, NaN]]],
  ['boundedMean', [{ values: [1, NaN], range }]],
])('%s refuses NaN', (name, args) => {
  expect(() => stats[name](...args)).toThrow(
    expect.objectContaining({ name: 'InputError', code: 'not_a_number' }),
  );
});
