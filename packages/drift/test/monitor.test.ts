import { seeded } from '@floor/stats';
import { describe, expect, it } from 'vitest';
import { testDrift } from '../src/index.js';
import { inNaturalOrder } from '../src/read/wave-order.js';
import { answers, cell, run } from './observations.js';

const window = (days, draws = 5) => new Array(draws).fill(`The refund window is ${days} days.`);
const byWeek = (list) => Object.fromEntries(list.map((texts, week) => [`w${week + 1}`, texts]));
const weeks = (days) => [...'abc'].flatMap((id) => cell(id, byWeek(days.map((own) => window(own)))));
const drifted = ({ timeline }) =>
  timeline.filter(({ verdict }) => verdict === 'DRIFT').map(({ wave }) => wave);

/** Thirty questions with loose answers, of which the first ends as `endingAt` says. */
function noisy(waves, endingAt, seed = 1) {
  const random = seeded(seed);
  return Array.from({ length: 30 }, (_, id) =>
    cell(
      `q${id}`,
      byWeek(
        Array.from({ length: waves }, (__, week) =>
          answers('word', 5, random).map(
            (text) => `${text}. ${id ? 'It goes through Stripe.' : endingAt(week)}`,
          ),
        ),
      ),
    ),
  ).flat();
}

describe('the monitor', () => {
  it('lets a change that came and went set the verdict, unless only the ends are compared', async () => {
    const rows = weeks([30, 30, 14, 30]);
    const result = await run(rows);
    expect([result.verdict, drifted(result), result.alarm]).toEqual([
      'DRIFT',
      ['w3'],
      { wave: 'w3', provisional: true },
    ]);
    expect((await run(rows, { eachWave: false })).verdict).toBe('NO_DRIFT');
  });

  it('finds one changed name within two waves, and says so until it is accepted', async () => {
    const rows = noisy(20, (week) => `It goes through ${week < 5 ? 'Stripe' : 'PayPal'}.`);
    for (const late of ['w7', 'w8', 'w20']) {
      const { verdict, since, changed } = await run(rows, { late });
      expect([verdict, since, changed[0].questionId]).toEqual(['DRIFT', 'w6', 'q0']);
      expect(changed[0].facts[0]).toMatchObject({ kind: 'name', from: 'Stripe', to: 'PayPal' });
    }
    expect([(await run(rows, { late: 'w5' })).verdict, (await run(rows, { early: 'w6' })).verdict]).toEqual([
      'NO_DRIFT',
      'NO_DRIFT',
    ]);
  });

  it('finds a word with no capital, and keeps an early change once the noise is known', async () => {
    const rows = noisy(8, (week) => `Claims are ${week < 2 ? 'approved' : 'rejected'}.`);
    expect(await run(rows)).toMatchObject({
      since: 'w3',
      alarm: { provisional: false },
      changed: [{ words: { came: ['rejected'], went: ['approved'] } }],
    });
  });

  it('withdraws a provisional alarm where every wave has a tone of its own', async () => {
    const random = seeded(1);
    const wave = () => {
      const [ofTheDay] = answers('word', 1, random);
      return answers('word', 5, random).map((text) => (random.next() < 0.4 ? ofTheDay : text));
    };
    const rows = Array.from({ length: 40 }, (_, id) =>
      cell(`q${id}`, byWeek(Array.from({ length: 12 }, wave))),
    ).flat();
    expect([(await run(rows, { late: 'w4' })).verdict, (await run(rows)).verdict]).toEqual([
      'DRIFT',
      'NO_DRIFT',
    ]);
  });

  it('finds one odd wave in a year', async () => {
    const random = seeded(1);
    const say = (days) =>
      Array.from({ length: 5 }, () => `${days} days, or ${random.below(4)} or ${random.below(9)}.`);
    const rows = [...'abcdef'].flatMap((id) =>
      cell(id, byWeek(Array.from({ length: 52 }, (_, week) => say(week === 20 ? 14 : 30)))),
    );
    expect(drifted(await run(rows))).toEqual(['w21']);
  });

  it('does not pass a changed fact that it has too few draws to show', async () => {
    const rows = [...'abcdefghij'].flatMap((id) =>
      cell(id, byWeek([30, 30, id === 'a' ? 14 : 30].map((days) => window(days, 3)))),
    );
    expect(await run(rows)).toMatchObject({ verdict: 'UNTESTABLE', changed: [{ questionId: 'a' }] });
  });

  it('needs four fifths of the questions in the latest wave, and recovers from an outage', async () => {
    const rows = [...'abcde'].flatMap((id) =>
      cell(id, byWeek([30, 30, 30, 30].map((days) => window(days))), { question: id }),
    );
    const verdictWith = async (wave, ids, change) =>
      (
        await run(
          rows.flatMap((row) =>
            row.wave === wave && ids.includes(row.question_id) ? (change ? { ...row, ...change } : []) : row,
          ),
        )
      ).verdict;
    for (const change of [{ error: 'timeout' }, { question: 'reworded' }, undefined])
      expect([await verdictWith('w4', 'ab', change), await verdictWith('w4', 'a', change)]).toEqual([
        'UNTESTABLE',
        'NO_DRIFT',
      ]);
    expect([
      await verdictWith('w4', 'abcde', { error: 'down' }),
      await verdictWith('w3', 'abcde', { error: 'down' }),
    ]).toEqual(['UNTESTABLE', 'NO_DRIFT']);
  });

  it('compares two waves alone if both are named', async () => {
    const rows = weeks([14, 30, 14, 30, 14]);
    expect(await run(rows, { early: 'w2', late: 'w4' })).toMatchObject({
      verdict: 'NO_DRIFT',
      eachWave: false,
    });
    expect((await run(rows, { early: 'w5' })).verdict).toBe('BASELINE');
  });
});

describe('the order of waves', () => {
  it('is asked for where only the alphabet would give it', async () => {
    const tables = ['alpha', 'omega', 'zeta']
      .map((wave) => cell('q', { [wave]: window(wave === 'alpha' ? 14 : 30, 8) }))
      .map((rows) => ({ file: `${rows[0].wave}.csv`, columns: Object.keys(rows[0]), rows }));
    await expect(testDrift(tables)).rejects.toMatchObject({ code: 'unknown_order' });
    expect((await testDrift(tables, { waves: ['zeta,omega,alpha'] })).result.since).toBe('alpha');
  });

  it.each([
    ['week-1 week-10 week-2', 'week-1 week-2 week-10'],
    ['baseline w10 w9', 'baseline w9 w10'],
    ['v1.10 v1.9 v2.0', 'v1.9 v1.10 v2.0'],
    ['Q1-2025 Q4-2024', 'Q4-2024 Q1-2025'],
    ['12/1/2024 1/5/2025', '12/1/2024 1/5/2025'],
    ['after before', 'before after'],
    ['dec feb jan nov', 'nov dec jan feb'],
    ['Jan-2026 March-2025', 'March-2025 Jan-2026'],
  ])('orders undated waves %s as %s', (given, ordered) => {
    expect(inNaturalOrder(given.split(' ')).names.join(' ')).toBe(ordered);
  });

  it("settles one file's dates by another's, and otherwise asks", async () => {
    const [first, second] = ['3/10/2025', '3/17/2025'].map((date) =>
      cell('q', { [date]: window(30) }, { date }),
    );
    const tables = [first, second].map((rows) => ({ file: 'f', columns: Object.keys(rows[0]), rows }));
    expect((await testDrift(tables)).result.perCell[0].gapDays).toBe(7);
    const doubtful = [...first, ...cell('q', { later: window(30) }, { date: '4/10/2025' })];
    await expect(run(doubtful)).rejects.toMatchObject({ code: 'ambiguous_date' });
    expect((await run(doubtful, { dateOrder: 'dmy' })).perCell[0].gapDays).toBe(1);
  });
});
