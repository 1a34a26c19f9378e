import { describe, expect, it } from 'vitest';
import * as stats from '../src/index.js';
import scipy from './oracle/scipy-values.json';

const { xs, ys } = scipy;

/** Within a share of the expected value, so that a tiny tail is held to its own size. */
const expectNear = (actual, expected, share = 1e-11) =>
  expect(Math.abs(actual - expected), `${actual} against ${expected}`).toBeLessThanOrEqual(
    share * Math.abs(expected),
  );

describe(`against SciPy ${scipy.scipy}`, () => {
  it('mean, variance and median', () => {
    for (const name of ['mean', 'variance', 'median']) expectNear(stats[name](xs), scipy[name]);
  });

  it.each(scipy.quantiles)('quantile %d', (share, expected) => {
    expectNear(stats.quantileOfSorted(Float64Array.from(xs).sort(), share), expected);
  });

  it('percentile interval', () => {
    const { low, high } = stats.percentileInterval(xs);
    expectNear(low, scipy.quantiles[1][1]);
    expectNear(high, scipy.quantiles[3][1]);
  });

  it('ranks with ties, correlations and AUROC', () => {
    expect([...stats.ranks(ys)]).toEqual(scipy.ranks);
    expectNear(stats.correlation(xs, ys), scipy.pearson);
    expectNear(stats.rankCorrelation(xs, ys), scipy.spearman);
    expectNear(stats.auroc(xs, scipy.labels), scipy.auroc);
  });

  it.each(scipy.normalCdf)('normal CDF at %d', (z, expected) => expectNear(stats.normalCdf(z), expected));

  it.each(scipy.normalQuantile)('normal quantile at %d', (p, z) => expectNear(stats.normalQuantile(p), z));

  it.each(scipy.binomial)('binomial mass of %i in %i at %d', (k, trials, chance, expected) => {
    expectNear(stats.binomialMasses(trials, chance)[k], expected);
  });

  it.each(scipy.signTest)('sign test of %i against %i', (a, b, p) => expectNear(stats.signTest(a, b), p));

  it.each(scipy.wilson)('Wilson interval of %i in %i at %d', (successes, trials, confidence, low, high) => {
    const interval = stats.wilsonInterval(successes, trials, confidence);
    expectNear(interval.low, low);
    expectNear(interval.high, high);
  });

  it('Benjamini-Hochberg', () => {
    stats
      .benjaminiHochberg(scipy.pValues)
      .forEach((p, index) => expectNear(p, scipy.benjaminiHochberg[index]));
  });
});

it("has Kendall's tau-b as SciPy gives it, with ties", () =>
  expectNear(stats.kendallTau([1, 2, 2, 4, 5, 6], [1, 3, 2, 2, 6, 5]), 0.6428571428571429));
