import { mean, normalDraw, seeded } from '@floor/stats';
import { describe, expect, it } from 'vitest';
import { judgeMetrics } from '../src/index.js';
import { codes, first, judged, refusal, repeat, scored } from './rows.js';

describe('length', () => {
  /** Systems of one quality, whose answers are this much longer than the reference's. */
  function controlled(taste, paddings) {
    const random = seeded(1);
    const rows = Object.entries(paddings).flatMap(([system, padding]) =>
      Array.from({ length: 1500 }, (_, item) => {
        const gap = padding + 200 * normalDraw(random);
        const wins = random.next() < 1 / (1 + Math.exp((item % 3) - 1 - taste * Math.tanh(gap / 200)));
        return {
          item,
          system,
          winner: wins ? 'system' : 'reference',
          length: Math.round(2000 + gap),
          reference_length: 2000,
        };
      }),
    );
    return judgeMetrics(rows, { resamples: 200 }).systems;
  }

  it('moves no score under a judge with no taste for it', () => {
    for (const { winRate, lengthControlled } of controlled(0, { a: -100, b: 0, c: 200 }))
      expect(Math.abs(lengthControlled.value - winRate.value)).toBeLessThan(0.015);
  });

  it('gives padding nothing', () => {
    const systems = controlled(1.5, { a: -100, b: 0, c: 200 });
    expect(systems[2].winRate.value).toBeGreaterThan(0.65);
    for (const {
      lengthControlled: { low, high },
    } of systems)
      expect([low < 0.5, high > 0.5, high - low < 0.08]).toEqual([true, true, true]);
  });

  it("holds plain scores against each question's median length", () => {
    const random = seeded(1);
    const rows = [0, 0, 0, 300].flatMap((padding, system) =>
      Array.from({ length: 300 }, (_, item) => {
        const length = Math.round(500 + padding + 400 * random.next());
        return { item, system: `s${system}`, length, score: 2 + length / 500 };
      }),
    );
    const [plain, , , padded] = judgeMetrics(rows, { scale: '1-5', resamples: 200 }).systems;
    expect(padded.lengthControlled.value - plain.lengthControlled.value).toBeLessThan(
      (padded.mean - plain.mean) / 2,
    );
  });
});

describe('a second judge', () => {
  it("gets its own result, and Cohen's kappa with the first", () => {
    // The textbook table of 20, 5, 10 and 15 has kappa 0.4.
    const says = { x: (item) => item < 25, y: (item) => item < 20 || (item >= 25 && item < 35) };
    const result = judged(
      Object.entries(says).flatMap(([judge, wins]) =>
        repeat(50, (item) => ({ item, system: 'a', judge, winner: wins(item) ? 'system' : 'reference' })),
      ),
    );
    expect(result.systems.map(({ judge, winRate }) => [judge, winRate.value])).toEqual([
      ['x', 0.5],
      ['y', 0.6],
    ]);
    expect(result.judges[0].agreement).toBe(0.7);
    expect(result.judges[0].kappa).toBeCloseTo(0.4, 12);
    expect(result.judges[0].difference.value).toBeCloseTo(-0.1, 12);
    expect(result.differences).toEqual([]);
  });
});

describe("people's labels", () => {
  const rows = scored(repeat(100, (item) => 2 + (item % 4)));

  it('correct a judge that gives a point too many', () => {
    const human = rows.slice(0, 13).map((row) => ({ ...row, score: row.score - 1 }));
    const system = first(rows, { human });
    expect(system.floorAdjusted.value).toBe(0.625);
    expect(system.human).toMatchObject({
      items: 13,
      mean: { value: expect.closeTo(2.5, 12) },
      floorAdjusted: { value: expect.closeTo(0.375, 12) },
    });
    expect(system.human.agreement).toBe(10 / 13);
  });

  it('are accounted for when they match nothing', () => {
    const stray = { item: 'x', system: 'a', winner: 'tie' };
    expect(refusal(() => judged(rows, { human: [stray] })).code).toBe('no_matching_items');
    expect(codes(judged(rows, { human: [stray, { ...stray, item: 1 }] }))).toContain('unmatched_labels');
  });

  it('are left out if they name a run that the judge did not score', () => {
    const row = (item, run, score) => ({ item, system: 'a', run, score, reference_score: 5 });
    const rows = [row(1, 'x', 5), row(1, 'y', 5), row(2, 'x', 5), row(2, 'y', 5)];
    const result = judged(rows, { human: [row(1, 'x', 5), row(2, 'z', 1)] });
    expect(result.systems[0].human).toMatchObject({ items: 1, agreement: 1, mean: { value: 5 } });
    expect(codes(result)).toContain('unmatched_labels');
  });

  it("give an interval that covers people's ratio, though the judge is biased", () => {
    const random = seeded(5);
    const covered = repeat(100, () => {
      const people = repeat(200, () => [1 + random.below(3), 3 + random.below(3)]);
      const row = ([score, reference_score], item) => ({ item, system: 'a', score, reference_score });
      const judge = people.map(([own, other], item) => row([own + random.below(2), other], item));
      const { human } = judged(judge, { scale: '1-5', human: people.slice(0, 30).map(row) }).systems[0];
      return Number(human.raw.low <= 0.5 && 0.5 <= human.raw.high);
    });
    expect(mean(covered)).toBeGreaterThan(0.9);
  });
});
