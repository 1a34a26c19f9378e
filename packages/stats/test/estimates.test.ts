import { describe, expect, it } from 'vitest';
import {
  binomialMasses,
  bootstrapClusterMeans,
  bootstrapMeans,
  exactPermutationTest,
  mean,
  meanEstimate,
  seeded,
  signFlipTest,
  variance,
  wilsonInterval,
} from '../src/index.js';

const passes = (ones, total) => Array.from({ length: total }, (_, i) => Number(i < ones));
const near = (low, high) => ({ low: expect.closeTo(low, 4), high: expect.closeTo(high, 4) });

describe('a mean and its error', () => {
  it('gives one pass in 20 an error of 0.05', () => {
    expect(meanEstimate(passes(1, 20))).toEqual({
      n: 20,
      mean: 0.05,
      standardError: expect.closeTo(0.05, 12),
    });
    expect(wilsonInterval(1, 20)).toEqual(near(0.0089, 0.2361));
  });

  it('gives 20 passes an interval with width', () => expect(wilsonInterval(20, 20)).toEqual(near(0.8389, 1)));

  it('has no error for one unit', () => {
    expect(meanEstimate([1]).standardError).toBeNull();
  });
});

describe('permutation tests', () => {
  it('is exact for groups of unequal size', () => {
    expect(exactPermutationTest([7, 7, 7, 7], [1])).toBe(0.2);
    expect(exactPermutationTest([1, 2, 4.5], [3, 7, 8, 9, 12])).toBeCloseTo(4 / 56, 12); // SciPy
    expect(() => exactPermutationTest(passes(9, 30), passes(9, 30))).toThrow(RangeError);
  });

  it('counts sign flips that tie on paper', () => {
    expect(signFlipTest([0.1, 0.2, -0.3, 0.4], seeded(1))).toBe(10 / 16);
    expect(signFlipTest([0, 0], seeded(1))).toBe(1);
    expect(signFlipTest([1, 1, 1, 1, 1, 0], seeded(1))).toBeCloseTo(2 / 32, 12);
  });

  it("samples close to SciPy's exact value", () => {
    const differences = Array.from({ length: 18 }, (_, i) => ((i % 7) - 2.5) / 4);
    expect(signFlipTest(differences, seeded(1), 100_000)).toBeCloseTo(0.76899, 2);
  });

  it('has no jump where the normal limit takes over', () => {
    const random = seeded(3);
    const differences = Array.from({ length: 1000 }, () => random.next() - 0.49);
    const sampled = signFlipTest(differences, seeded(1));
    expect(Math.abs(signFlipTest([...differences, 1e-9], seeded(1)) - sampled)).toBeLessThan(0.015);
  });
});

describe('the bootstrap', () => {
  it.each([
    [12, 40],
    [3, 400],
    [399, 400],
    [3000, 10_000],
  ])('resamples %i passes of %i as the binomial', (ones, total) => {
    const counts = bootstrapMeans(passes(ones, total), 20_000, seeded(5))
      .map((share) => Math.round(share * total))
      .sort();
    let [expected, seen, gap] = [0, 0, 0];
    binomialMasses(total, ones / total).forEach((mass, k) => {
      while (counts[seen] <= k) seen++;
      gap = Math.max(gap, Math.abs((expected += mass) - seen / counts.length));
    });
    expect(gap).toBeLessThan(1.95 / Math.sqrt(counts.length)); // Kolmogorov's limit at 0.1%
  });

  it.each([5, 500])('has the mean and variance that theory gives, with %i distinct values', (distinct) => {
    const values = Array.from({ length: 500 }, (_, i) => (i % distinct) ** 2 / distinct ** 2);
    const means = bootstrapMeans(values, 20_000, seeded(5));
    expect(mean(means)).toBeCloseTo(mean(values), 3);
    expect(variance(means) / ((variance(values) * 499) / 500 ** 2)).toBeCloseTo(1, 1);
    expect(bootstrapMeans(values.toReversed(), 50, seeded(5))).toEqual(means.slice(0, 50));
  });

  it('picks a cluster whole', () => {
    const clusters = [
      { total: 3, size: 3 },
      { total: 0, size: 1 },
    ];
    expect(new Set(bootstrapClusterMeans(clusters, 200, seeded(5)))).toEqual(new Set([0, 0.75, 1]));
  });
});
