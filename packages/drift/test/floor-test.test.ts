import { mean, median, seeded } from '@floor/stats';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { confirmCells, drawsNeeded } from '../src/floor-test/confirm.js';
import { countSplits, forEachSplit } from '../src/floor-test/splits.js';
import { medianInterval } from '../src/floor-test/summary.js';
import { jaccard } from '../src/similarity/jaccard.js';
import { answers, capture, cell, codes, run } from './observations.js';

vi.mock('../src/similarity/jaccard.js', { spy: true });

const only = async (waves) => (await run(cell('q', waves))).perCell[0];

describe('a cell', () => {
  it('matches a case worked on paper', async () => {
    // Within: 3/5 and 2/4. Across: 2/5, 1/6, 2/5, 1/6.
    const result = await only({
      one: ['aaa bbb ccc ddd', 'aaa bbb ccc eee'],
      two: ['aaa bbb xxx', 'aaa xxx yyy'],
    });
    expect(result.text.floor).toBeCloseTo(0.55, 12);
    expect(result.text.drift).toBeCloseTo(17 / 60, 12);
    expect(result).toMatchObject({
      withinPairs: 2,
      betweenPairs: 4,
      text: { moved: true, chanceMoved: 1 / 3 },
    });
    expect(result.confirmation).toMatchObject({ p: 1 / 3, status: 'too_few_draws', drawsNeeded: 4 });
  });

  it('has not moved when it equals its floor', async () => {
    const { text } = await only({ one: ['aaa bbb', 'aaa ccc'], two: ['aaa ddd', 'aaa eee'] });
    expect(text).toMatchObject({ floor: 1 / 3, drift: 1 / 3, delta: 0, moved: false });
  });

  it('has no floor and no answer without a repeat pair', async () => {
    const result = await run(cell('q', { one: ['aaa'], two: ['bbb'] }));
    expect(result.perCell[0].text).toMatchObject({ floor: null, drift: 0, delta: null, moved: null });
    expect(result).toMatchObject({
      verdict: 'UNTESTABLE',
      cells: 1,
      cellsWithFloor: 0,
      p: null,
      medianDelta: null,
    });
  });

  it('drops pairs of empty sets', async () => {
    const result = await run(cell('q', { one: ['No.', ''], two: ['ok', 'Certainly'] }));
    expect(result.perCell[0]).toMatchObject({
      withinPairs: 1,
      betweenPairs: 2,
      text: { floor: 0, drift: 0 },
    });
    expect(codes(result)).toContain('wordless_answers');
    expect((await only({ one: ['No', 'No'], two: ['No', 'No'] })).text).toMatchObject({
      floor: null,
      moved: null,
    });
  });

  it('agrees with a plain count over every assignment of labels', async () => {
    const wave = fc.array(fc.subarray(['aaa', 'bbb', 'ccc', 'ddd', 'eee'], { minLength: 1 }), {
      minLength: 2,
      maxLength: 4,
    });
    const property = fc.asyncProperty(wave, wave, async (early, late) => {
      const all = [...early, ...late];
      const score = (mask) => {
        const [within, across] = [[], []];
        all.forEach((a, i) =>
          all.slice(0, i).forEach((b, j) => {
            const similarity = a.filter((word) => b.includes(word)).length / new Set([...a, ...b]).size;
            ((mask >> i) % 2 === (mask >> j) % 2 ? within : across).push(similarity);
          }),
        );
        return { moved: median(across) < median(within) - 1e-9, size: mean(within) - mean(across) };
      };
      const masks = [...Array(2 ** all.length).keys()];
      const scores = masks
        .filter((mask) => mask.toString(2).replaceAll('0', '').length === early.length)
        .map(score);
      const observed = score(2 ** early.length - 1);
      const result = await only({
        one: early.map((words) => words.join(' ')),
        two: late.map((words) => words.join(' ')),
      });
      expect(result.text.moved).toBe(observed.moved);
      expect(result.text.chanceMoved).toBeCloseTo(mean(scores.map(({ moved }) => Number(moved))), 12);
      expect(result.confirmation?.p).toBeCloseTo(
        mean(scores.map(({ size }) => Number(size >= observed.size - 1e-9))),
        12,
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it("computes each pair's similarity once", async () => {
    const random = seeded(1);
    const waves = ['2025-01-01', '2025-01-02', '2025-01-09'].map((date) => [date, answers('old', 5, random)]);
    vi.mocked(jaccard).mockClear();
    await run(cell('q', Object.fromEntries(waves)));
    // The 45 pairs of the compared waves, and 25 for each of the two other pairs of waves.
    expect(vi.mocked(jaccard).mock.calls.filter(([a]) => a.size > 0)).toHaveLength(45 + 2 * 25);
  });
});

describe('splits', () => {
  it.each([
    [1, 2, 3],
    [2, 2, 3],
    [3, 5, 56],
    [5, 5, 126],
  ])('%i and %i draws split %i ways', (early, late, ways) => {
    const seen = new Set();
    forEachSplit(early, late, (split) => seen.add(split.join('')));
    expect([countSplits(early, late), seen.size]).toEqual([ways, ways]);
  });

  it('needs more draws among more cells', () => {
    expect([1, 6, 7, 50, 100, 10_000].map(drawsNeeded)).toEqual([4, 5, 6, 7, 8, 11]);
  });
});

describe('the verdict', () => {
  it('is UNTESTABLE while no result could reach 0.05', async () => {
    const verdict = async (cells, draws) =>
      (await run(capture({ cells, draws, changed: cells }, seeded(1)))).verdict;
    // The least p-values are 1/9, 1/10, 1/81 and 1/35.
    expect([await verdict(2, 2), await verdict(1, 3)]).toEqual(['UNTESTABLE', 'UNTESTABLE']);
    expect([await verdict(4, 2), await verdict(1, 4)]).toEqual(['DRIFT', 'DRIFT']);
  });

  it('is NO_DRIFT for an engine that always gives the same answer', async () => {
    const same = new Array(5).fill('always the same');
    expect(await run(cell('q', { one: same, two: same }))).toMatchObject({
      verdict: 'NO_DRIFT',
      moved: 0,
      p: 1,
    });
  });

  it('points to a rewritten cell that has too few draws to count', async () => {
    const steady = [...'abcde'].flatMap((id) =>
      cell(id, { one: ['xxx aaa', 'xxx bbb'], two: ['xxx ccc', 'xxx ddd'] }),
    );
    const result = await run([...steady, ...cell('q', { one: ['Old', 'old'], two: ['New', 'new'] })]);
    expect(result).toMatchObject({
      publishedVerdict: 'NO_DRIFT',
      verdict: 'UNTESTABLE',
      changed: [{ questionId: 'q' }],
    });
  });

  it('finds a few rewritten cells by their size, and lists them first', async () => {
    const result = await run(capture({ cells: 100, draws: 5, changed: 5 }, seeded(1)));
    expect(result).toMatchObject({ verdict: 'DRIFT', sizeP: 1 / 2001, confirmed: 0, drawsNeeded: 8 });
    const first = result.changed.slice(0, 5).map(({ questionId }) => questionId);
    expect(first?.sort()).toEqual(['q000', 'q001', 'q002', 'q003', 'q004']);
  });

  it('seldom calls drift where there is none, and pays for its two statistics', async () => {
    let calls = 0;
    for (let seed = 0; seed < 100; seed++) {
      const result = await run(capture({ cells: 10, draws: 3 }, seeded(seed)), { seed });
      calls += Number(result.verdict === 'DRIFT');
      const smaller = Math.min(result.p, result.sizeP);
      expect(result.adjP).toBeGreaterThanOrEqual(smaller);
      expect(result.adjP).toBeLessThanOrEqual(2 * smaller);
    }
    // A true rate of 5% gives more than 11 in 100 under one time in 200.
    expect(calls).toBeLessThanOrEqual(11);
  }, 60_000);

  it('confirms one cell among more than 2,000 permutations could resolve', async () => {
    const random = seeded(1);
    const rewritten = cell('rewritten', {
      before: answers('old', 12, random),
      after: answers('new', 12, random),
    });
    const { perCell } = await run([...capture({ cells: 150, draws: 2 }, random), ...rewritten]);
    expect(perCell.filter(({ confirmation }) => confirmation?.status === 'confirmed')).toMatchObject([
      { questionId: 'rewritten' },
    ]);
  });

  it('gives a sampled p-value one chance at the threshold, not two', () => {
    const lucky = { size: 0.1, p: 1 / 2001, smallestP: 1e-5, refine: () => 0.001 };
    const others = new Array(99).fill({ size: 0, p: 0.5, smallestP: 1e-5 });
    expect(confirmCells([lucky, ...others])[0]).toMatchObject({ status: 'not_confirmed', p: 0.001 });
  });

  it('tests domains apart from the text, taking them from the text where no list is given', async () => {
    const cite = (site) => new Array(5).fill(`See https://www.${site}/page for more`);
    const result = await run(cell('q', { one: cite('a.example'), two: cite('b.example') }));
    expect(result).toMatchObject({
      verdict: 'NO_DRIFT',
      domains: { verdict: 'DRIFT', moved: 1, medianDelta: -1 },
    });
    expect(result.perCell[0].changes?.domains).toEqual({ came: ['b.example'], went: ['a.example'] });
    expect(codes(result)).toContain('domains_drifted');
  });
});

describe('sensitivity', () => {
  it('cuts 103 cells into 26, 26, 25 and 26', async () => {
    const { bands, moved } = await run(capture({ cells: 103, draws: 2 }, seeded(1)));
    expect(bands.map(({ n }) => n)).toEqual([26, 26, 25, 26]);
    expect(bands.reduce((total, band) => total + band.moved, 0)).toBe(moved);
    expect(bands.slice(1).every((band, index) => band.lowestFloor >= bands[index].highestFloor)).toBe(true);
  });

  it('cuts by rank even through a tie, and reports it', async () => {
    const rows = [...'abcdefgh'].flatMap((id) =>
      cell(id, { one: ['xxx', id < 'f' ? 'xxx yyy' : 'xxx'], two: ['xxx'] }),
    );
    const { bands, bandTies } = await run(rows);
    expect(bands.map(({ n }) => n)).toEqual([2, 2, 2, 2]);
    expect(bandTies).toEqual([
      { afterBand: 1, floor: 0.5, cells: 5 },
      { afterBand: 2, floor: 0.5, cells: 5 },
      { afterBand: 3, floor: 1, cells: 3 },
    ]);
  });

  it('gives each subset the result that it has alone', async () => {
    const random = seeded(1);
    const make = (id, early, late, engine) =>
      cell(id, { one: answers('old', early, random), two: answers('old', late, random) }, { engine });
    const [thin, usual, rich] = [
      make('a', 2, 1, 'x'),
      [...make('b', 3, 3, 'x'), ...make('c', 3, 3, 'y')],
      make('d', 6, 3, 'y'),
    ];
    const { sensitivity } = await run([...thin, ...usual, ...rich]);
    expect(sensitivity.drawTarget).toBe(3);
    expect(await run(thin)).toMatchObject(sensitivity.onePair);
    expect(await run([...usual, ...rich])).toMatchObject(sensitivity.repeatedInBoth);
    expect(await run([...thin, ...usual])).toMatchObject(sensitivity.withinTarget);
    const { engine, ...ofEngine } = sensitivity.engines[1];
    expect(await run([...usual, ...rich].filter((row) => row.engine === engine))).toMatchObject(ofEngine);
  });
});

describe('what changed', () => {
  it('lists the words that came and went, and not those that repeats vary', async () => {
    const say = (drink) => ['today', 'now', 'daily', 'often'].map((when) => `Drink ${drink} ${when}`);
    const { changes, changed } = await run(cell('q', { one: say('coffee'), two: say('water') }));
    expect(changes?.words).toEqual({
      came: [{ name: 'water', cells: 1 }],
      went: [{ name: 'coffee', cells: 1 }],
    });
    expect(changed[0].after.text.filter((segment) => segment.changed)).toEqual([
      { text: 'water', changed: true },
    ]);
  });
});

describe("a median's interval", () => {
  it('is at the order statistics that the binomial distribution gives', () => {
    const interval = medianInterval([...Array(101).keys()], seeded(1));
    expect(Math.abs(interval.low - 40)).toBeLessThanOrEqual(1);
    expect(Math.abs(interval.high - 60)).toBeLessThanOrEqual(1);
  });

  it('is missing for five values', () => expect(medianInterval([1, 2, 3, 4, 5], seeded(1))).toBeNull());
});
