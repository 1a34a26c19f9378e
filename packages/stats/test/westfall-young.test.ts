import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { normalDraw, seeded, westfallYoung } from '../src/index.js';

const test = (observed, ...draws) => ({ observed, draws: Float64Array.from(draws) });

describe('westfallYoung', () => {
  it('gives the figures of a case worked on paper', () => {
    // The draws' p-values are (5, 4, 3, 2)/5 and (1, 5, 4, 3)/5, so their smallest are (1, 4, 3, 2)/5.
    expect(westfallYoung([test(9, 1, 2, 3, 4), test(5, 8, 1, 2, 3)])).toEqual([
      { p: 1 / 5, adjusted: 2 / 5 },
      { p: 2 / 5, adjusted: 3 / 5 },
    ]);
  });

  it('leaves a draw that cannot be scored out of its test', () => {
    expect(westfallYoung([test(9, 1, NaN, 3, NaN)])[0].p).toBe(1 / 3);
  });

  it('counts a draw within the tolerance as a tie', () => {
    const tests = [test(0.1 + 0.2, 0.3, 0, 0)];
    expect([westfallYoung(tests)[0].p, westfallYoung(tests, { tolerance: 1e-12 })[0].p]).toEqual([
      1 / 4,
      2 / 4,
    ]);
  });

  const noise = (random, tests, draws) =>
    Array.from({ length: tests }, () =>
      test(normalDraw(random), ...Array.from({ length: draws }, () => normalDraw(random))),
    );

  it('reaches its smallest p with more tests than draws only if ties are broken', () => {
    const tests = noise(seeded(1), 300, 99);
    tests[0].observed = 10;
    expect(westfallYoung(tests)[0].adjusted).toBeGreaterThan(0.5);
    expect(westfallYoung(tests, { breakTies: true })[0].adjusted).toBe(1 / 100);
  });

  it('keeps its level when ties are broken', () => {
    const random = seeded(2);
    const alarms = Array.from({ length: 1000 }, () =>
      westfallYoung(noise(random, 20, 39), { breakTies: true }),
    ).filter((family) => family.some(({ adjusted }) => adjusted <= 0.05));
    expect(alarms.length).toBeGreaterThan(30);
    expect(alarms.length).toBeLessThan(70);
  });

  it('gives p-values in (0, 1], and never adjusts one down', () => {
    const tests = fc.array(fc.array(fc.nat(5), { minLength: 9, maxLength: 9 }), { minLength: 1 });
    const holds = fc.property(tests, fc.boolean(), (rows, breakTies) => {
      for (const { p, adjusted } of westfallYoung(
        rows.map((row) => test(...row)),
        { breakTies },
      )) {
        expect(p > 0 && p <= adjusted && adjusted <= 1).toBe(true);
      }
    });
    fc.assert(holds, { seed: 1 });
  });
});
