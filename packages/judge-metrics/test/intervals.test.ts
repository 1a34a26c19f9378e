import { mean, seeded, variance, STRATUM_COLUMNS, resampleStratum } from '@floor/stats';
import { describe, expect, it } from 'vitest';
import { commonModeInterval, runSigma } from '../src/index.js';
import { first, judged, repeat, scored, width } from './rows.js';

const random = seeded(3);
const scores = repeat(200, () => 1 + random.below(5));
const precise = { resamples: 2000 };

describe('the two-level bootstrap', () => {
  it.each([1, 2, 3, 4, 6])('has the mean and variance that theory gives, with %i runs', (runs) => {
    const units = repeat(37, () => repeat(runs, () => random.below(5)));
    const values = Float64Array.from(units.flat().flatMap((score) => [score, 0, 0, 1]));
    const sums = resampleStratum(
      { name: '', units: 37, runs, values },
      { resamples: 20_000, seed: 1, stream: '' },
    );
    const means = repeat(20_000, (row) => sums[row * STRATUM_COLUMNS] / sums[row * STRATUM_COLUMNS + 3]);
    const spread = (list) => mean(list.map((value) => (value - mean(list)) ** 2));
    const expected = (spread(units.map(mean)) + mean(units.map(spread)) / runs) / 37;
    expect(mean(means)).toBeCloseTo(mean(units.flat()), 2);
    expect(variance(means) / expected).toBeCloseTo(1, 1);
  });

  it('draws each unit as often, and as unevenly, as chance would', () => {
    const values = new Float64Array(1000 * STRATUM_COLUMNS);
    [0, 1, 999].forEach((unit, column) => (values[unit * STRATUM_COLUMNS + column] = 1));
    const sums = resampleStratum(
      { name: '', units: 1000, runs: 1, values },
      { resamples: 20_000, seed: 1, stream: '' },
    );
    for (const column of [0, 1, 2]) {
      const times = repeat(20_000, (row) => sums[row * STRATUM_COLUMNS + column]);
      expect(mean(times)).toBeCloseTo(1, 1);
      expect(variance(times)).toBeCloseTo(1, 1);
      expect(Math.abs(mean(times.map((count) => Number(count === 0))) - 1 / Math.E)).toBeLessThan(0.012);
    }
  });

  it('draws within categories', () => {
    const rows = scored(repeat(400, (item) => (item < 200 ? 1 : 4) + (item % 2)));
    const system = first(
      rows.map((row) => ({ ...row, category: row.item < 200 ? 'hard' : 'easy' })),
      precise,
    );
    expect(width(system.floorAdjusted) / width(first(rows, precise).floorAdjusted)).toBeCloseTo(
      0.5 / Math.sqrt(2.5),
      1,
    );
    expect(system.categories.map(({ category, mean }) => [category, mean])).toEqual([
      ['easy', 4.5],
      ['hard', 1.5],
    ]);
  });

  it('pools categories too small to vary', () => {
    const alone = first(scored(scores).map((row) => ({ ...row, category: row.item })));
    expect(width(alone.floorAdjusted)).toBeGreaterThan(0.08);
  });

  it("draws a question's turns together", () => {
    const twice = first([1, 2].flatMap((turn) => scored(scores, 5, { turn })));
    expect(twice).toMatchObject({ items: 400, units: 200 });
    expect(width(twice.floorAdjusted) / width(first(scored(scores)).floorAdjusted)).toBeCloseTo(1, 1);
  });

  it('follows the seed, and limits the resamples', () => {
    expect(first(scored(scores), { seed: 11 })).toEqual(first(scored(scores)));
    expect(first(scored(scores), { seed: 12 }).raw.low).not.toBe(first(scored(scores)).raw.low);
    expect(() => judged(scored(scores), { resamples: 1e9 })).toThrow(/resamples.*100,000/);
  });
});

describe('a difference', () => {
  const base = scores.map((score) => Math.min(score, 4));

  it('pairs the items, also where one system lacks items', () => {
    const better = scored(
      base.map((score) => score + 1),
      5,
      { system: 'b' },
    );
    for (const rows of [better, better.slice(50)]) {
      const [difference] = judged([...scored(base), ...rows], { decline: 0.2 }).differences;
      expect(difference).toMatchObject({ first: 'b', second: 'a', items: rows.length, distinct: true });
      expect(difference.floorAdjusted.value).toBeCloseTo(0.25, 12);
      for (const end of ['value', 'low', 'high']) {
        expect(difference.mean[end]).toBeCloseTo(1, 0);
        expect(difference.floorAdjusted[end]).toBeCloseTo(difference.mean[end] / 4, 9);
        expect(difference.raw[end]).toBeCloseTo(difference.mean[end] / 5, 9);
        expect(difference.aboveDecline[end]).toBeCloseTo(difference.mean[end] / 4, 9);
      }
    }
  });

  it('has width where the two agree on every item', () => {
    const rows = ['a', 'b'].flatMap((system) => [
      ...scored(scores, 5, { system, run: 1 }),
      ...scored(scores.toReversed(), 5, { system, run: 2 }),
    ]);
    const [difference] = judged(rows).differences;
    expect(difference).toMatchObject({ floorAdjusted: { value: 0 }, distinct: false, itemsNeeded: null });
    expect(width(difference.floorAdjusted)).toBeGreaterThan(0.01);
  });

  it('adds 2σ² of run noise for one run each', () => {
    const rows = ['a', 'b'].flatMap((system) => scored(scores, 5, { system }));
    const [{ commonMode, floorAdjusted, raw }] = judged(rows, { sigmaRun: 0.025 }).differences;
    expect(commonMode.floorAdjusted.high).toBeCloseTo(
      Math.hypot(1.96 * Math.SQRT2 * 0.025, width(floorAdjusted) / 2),
      12,
    );
    expect(commonMode.raw.high).toBeCloseTo(Math.hypot(1.96 * Math.SQRT2 * 0.02, width(raw) / 2), 12);
  });
});

describe('the common-mode interval', () => {
  it('is the item interval widened by the SD between runs', () => {
    const system = first([...scored([2, 3, 4], 5, { run: 1 }), ...scored([3, 4, 5], 5, { run: 2 })]);
    const { sigma, high } = system.commonMode.floorAdjusted;
    expect(sigma).toBeCloseTo(0.25 / Math.SQRT2, 12);
    expect(high).toBeCloseTo(0.625 + 1.96 * Math.hypot(width(system.floorAdjusted) / 3.92, 0.125), 12);
  });

  it('does not exist for one run of unknown noise', () => {
    expect(first(scored(scores)).commonMode).toBeNull();
    expect(runSigma([0.5])).toBeNull();
    expect(commonModeInterval({ value: 0, low: -1, high: 1 }).high).toBeCloseTo(1, 12);
  });
});

describe('with fewer than 20 questions', () => {
  it("the interval is Clopper and Pearson's where answers pass or fail", () => {
    // scipy.stats.binomtest(7, 10).proportion_ci() is 0.347547 to 0.933260.
    const { floorAdjusted, meanInterval } = first(scored(repeat(10, (item) => (item < 7 ? 5 : 1))));
    expect(floorAdjusted.low).toBeCloseTo(0.347547, 5);
    expect((meanInterval.low - 1) / 4).toBeCloseTo(0.347547, 5);
    expect((meanInterval.high - 1) / 4).toBeCloseTo(0.93326, 5);
  });

  it('two systems are distinct only if the sign test says so', () => {
    const isDistinct = (count) => {
      const rows = [5, 1].flatMap((score) =>
        scored(
          repeat(count, () => score),
          5,
          { system: score },
        ),
      );
      return judged(rows).differences[0].distinct;
    };
    // 2 / 2⁵ is above 0.05, and 2 / 2⁶ below.
    expect([2, 5, 6].map(isDistinct)).toEqual([false, false, true]);
  });

  it('the interval holds a ratio that rare failures lower', () => {
    const draws = seeded(4);
    const covered = repeat(100, () => {
      const { low, high } = first(scored(repeat(8, () => (draws.next() < 0.9 ? 5 : 1)))).floorAdjusted;
      return Number(low <= 0.9 && 0.9 <= high);
    });
    expect(mean(covered)).toBeGreaterThanOrEqual(0.95);
  });
});
