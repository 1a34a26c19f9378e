import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as stats from '../src/index.js';

const holds = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 300 });
const between = (min, max) => fc.double({ min, max, noNaN: true });
const tenths = fc.integer({ min: -30, max: 30 }).map((value) => value / 10);
const sample = fc.array(tenths, { minLength: 2, maxLength: 30 });
const pValues = fc.array(between(0, 1), { maxLength: 20 });

describe('descriptions', () => {
  it('give no number where there is none', () => {
    expect([stats.mean([]), stats.median([]), stats.quantileOfSorted([], 0.5)]).toEqual([NaN, NaN, NaN]);
    expect([stats.variance([3]), stats.correlation([], []), stats.auroc([1, 2], [1, 1])]).toEqual([
      null,
      null,
      NaN,
    ]);
  });

  it('give constant values no variance and no correlation, even where their mean is rounded', () => {
    holds(tenths, sample, (value, ys) => {
      const constant = ys.map(() => value);
      expect([stats.variance(constant), stats.correlation(constant, ys)]).toEqual([0, null]);
    });
  });

  it('keep the variance of values far from 0', () => {
    expect(stats.variance([1e9 + 1, 1e9 + 2, 1e9 + 3])).toBe(1);
  });

  it('keep a correlation between −1 and 1', () => {
    holds(
      sample,
      tenths,
      (xs, slope) =>
        Math.abs(
          stats.correlation(
            xs,
            xs.map((x) => slope * x + 0.1),
          ) ?? 0,
        ) <= 1,
    );
  });

  it('sort numbers by value, and leave their input alone', () => {
    const values = [10, 9, 100];
    expect([stats.median(values), values]).toEqual([10, [10, 9, 100]]);
  });
});

describe('ranks', () => {
  it('sum to n(n + 1)/2', () => {
    holds(sample, (xs) => stats.sum(stats.ranks(xs)) === (xs.length * (xs.length + 1)) / 2);
  });

  it('tie −0 with 0', () => expect([...stats.ranks([0, -0, 1])]).toEqual([1.5, 1.5, 3]));

  it('give the AUROC that counting pairs gives', () => {
    holds(sample, sample, (ones, zeros) => {
      const wins = ones.flatMap((one) => zeros.map((zero) => (Math.sign(one - zero) + 1) / 2));
      const labels = [...ones.map(() => 1), ...zeros.map(() => 0)];
      expect(stats.auroc([...ones, ...zeros], labels)).toBeCloseTo(stats.mean(wins), 12);
    });
  });
});

describe('log and exp', () => {
  const agree = (ours, engines) => Math.abs(ours - engines) <= 4 * Number.EPSILON * Math.abs(engines);

  it("are within a few bits of the engine's", () => {
    holds(between(Number.MIN_VALUE, Number.MAX_VALUE), (x) => agree(stats.log(x), Math.log(x)));
    holds(fc.integer({ min: 1, max: 1e6 }), (n) => agree(stats.log(n / 1000), Math.log(n / 1000)));
    holds(fc.integer({ min: -700_000, max: 709_000 }), (n) => agree(stats.exp(n / 1000), Math.exp(n / 1000)));
  });

  it('are exact at their edges', () => {
    expect([1, 0, -1, Infinity, NaN].map(stats.log)).toEqual([0, -Infinity, NaN, Infinity, NaN]);
    expect([0, -745, -800, 710, -Infinity, NaN].map(stats.exp)).toEqual([1, 5e-324, 0, Infinity, 0, NaN]);
  });
});

describe('distributions', () => {
  it('have a normal quantile that undoes the CDF', () => {
    holds(tenths, (z) => Math.abs(stats.normalQuantile(stats.normalCdf(z)) - z) < 1e-11);
  });

  it('have the right limits', () => {
    expect([-Infinity, Infinity, NaN].map(stats.normalCdf)).toEqual([0, 1, NaN]);
    expect([0, 1, -0.1, 1.1, NaN].map(stats.normalQuantile)).toEqual([-Infinity, Infinity, NaN, NaN, NaN]);
  });

  it('have binomial masses with mean np', () => {
    holds(fc.nat(300), between(0, 1), (trials, chance) => {
      const expectation = stats.sum(stats.binomialMasses(trials, chance).map((mass, k) => mass * k));
      expect(expectation).toBeCloseTo(trials * chance, 9);
    });
  });

  it('have a sign test that is symmetric, 1 without signs and never 0', () => {
    holds(fc.nat(200), fc.nat(200), (a, b) => stats.signTest(a, b) === stats.signTest(b, a));
    expect(stats.signTest(0, 0)).toBe(1);
    expect(stats.signTest(5000, 0)).toBeGreaterThan(0);
  });

  it('have a Wilson interval with width, around the share and inside [0, 1]', () => {
    holds(fc.nat(500), fc.nat(500), (successes, failures) => {
      const { low, high } = stats.wilsonInterval(successes, successes + failures);
      const share = successes / Math.max(1, successes + failures);
      return 0 <= low && low <= share && share <= high && high <= 1 && low < high;
    });
  });
});

describe('multiple testing', () => {
  it("matches Holm's steps worked on paper", () => {
    expect(stats.holm([0.0625, 0.5, 0.015625, 0.078125])).toEqual([0.1875, 0.5, 0.0625, 0.1875]);
  });

  it('orders raw, Benjamini-Hochberg, Holm and Bonferroni', () => {
    holds(pValues, (ps) => {
      const [discovery, family] = [stats.benjaminiHochberg(ps), stats.holm(ps)];
      const atMost = (a, b) => a <= b + 1e-15;
      return ps.every(
        (p, i) =>
          atMost(p, discovery[i]) &&
          atMost(discovery[i], family[i]) &&
          atMost(family[i], Math.min(1, p * ps.length)),
      );
    });
  });

  it('matches a Westfall-Young adjustment worked on paper', () => {
    // With the observed values, the smaller p of the two tests in each draw is 1/5, 4/5, 1/5, 2/5 and 2/5.
    const tests = [
      { observed: 5, draws: Float64Array.of(1, 2, 3, 4) },
      { observed: 3, draws: Float64Array.of(2, 5, 4, 1) },
    ];
    expect(stats.westfallYoung(tests)).toEqual([
      { p: 0.2, adjusted: 0.4 },
      { p: 0.6, adjusted: 0.8 },
    ]);
  });

  it('charges nothing under Westfall-Young for a test that is repeated', () => {
    holds(tenths, sample, (observed, values) => {
      const test = { observed, draws: Float64Array.from(values) };
      return stats.westfallYoung([test, test, test]).every(({ p, adjusted }) => p === adjusted);
    });
  });
});

describe('random draws', () => {
  const firstOf = (random) => [random.next(), random.next(), random.next()];

  it("follow Alea's published sequence", () => {
    expect(stats.seeded('hello.').next()).toBe(0.4783254903741181);
  });

  it('repeat for a seed, and differ for another key', () => {
    expect(firstOf(stats.seeded(7, 'cell', 1))).toEqual(firstOf(stats.seeded(7, 'cell', 1)));
    expect(firstOf(stats.seeded(7, 'cell', 1))).not.toEqual(firstOf(stats.seeded(7, 'cell', 2)));
  });

  it('shuffle into every order equally often', () => {
    const random = stats.seeded(1);
    const counts = new Map();
    for (let draw = 0; draw < 24_000; draw++) {
      const order = stats.shuffle([1, 2, 3, 4], random).join('');
      counts.set(order, (counts.get(order) ?? 0) + 1);
    }
    expect(counts.size).toBe(24);
    // The 99.9th percentile of χ² with 23 degrees of freedom.
    expect(stats.sum([...counts.values()].map((count) => (count - 1000) ** 2 / 1000))).toBeLessThan(49.73);
  });

  const stream = stats.seeded(1);
  it.each([
    ['normal draws', () => stats.normalCdf(stats.normalDraw(stream))],
    ['first draws of neighbouring streams', (_, key) => stats.seeded(7, 'cell', key).next()],
  ])("pass Kolmogorov's test: %s", (_, draw) => {
    const sorted = Float64Array.from({ length: 10_000 }, draw).sort();
    const distance = Math.max(...sorted.map((value, rank) => Math.abs(value - (rank + 0.5) / sorted.length)));
    // The 99.9th percentile of Kolmogorov's distribution.
    expect(distance * Math.sqrt(sorted.length)).toBeLessThan(1.95);
  });
});
