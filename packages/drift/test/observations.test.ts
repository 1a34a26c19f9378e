import { seeded, shuffle } from '@floor/stats';
import { describe, expect, it } from 'vitest';
import { tableOf, testDrift } from '../src/index.js';
import { analyze, answers, capture, cell, codes, run } from './observations.js';

const PLAIN = { one: ['red green', 'red blue'], two: ['red pink', 'red grey'] };
const dated = () => {
  const random = seeded(1);
  const waves = () =>
    ['2025-01-01', '2025-01-08', '2025-02-01'].map((date) => [date, answers('old', 3, random)]);
  return [1, 2, 3, 4, 5, 6, 7].flatMap((id) => cell(id, Object.fromEntries(waves())));
};

describe('identity', () => {
  it('gives a doubled export the same result', async () => {
    const rows = dated();
    const once = await analyze(rows);
    const twice = await analyze([...rows, ...rows]);
    expect(twice.result.leftOut?.duplicates).toBe(rows.length);
    expect({ ...twice, result: { ...twice.result, leftOut: once.result.leftOut } }).toEqual(once);
  });

  it('gives dated rows the same result in any order', async () => {
    expect(await analyze(shuffle(dated(), seeded(2)))).toEqual(await analyze(dated()));
  });

  const drawsAt = async (...timestamps) => {
    const rows = timestamps.flatMap((timestamp) => cell('q', { one: ['red'] }, { timestamp }));
    const result = await run([
      ...rows,
      ...cell('q', { two: ['red'] }, { timestamp: '2026-01-01T00:00:00Z' }),
    ]);
    return result.perCell[0].drawsEarly;
  };

  it('keeps apart timestamps that differ by a millisecond, or by less', async () => {
    expect(await drawsAt('2025-01-01T10:00:00.000Z', '2025-01-01T10:00:00.001Z')).toBe(2);
    expect(await drawsAt('2025-01-01T10:00:00.0000001Z', '2025-01-01T10:00:00.0000002Z')).toBe(2);
  });

  it('merges timestamps that differ only in form', async () => {
    const forms = ['2025-01-01T10:00:00.500Z', '2025-01-01 10:00:00.5', '2025-01-01T12:00:00.50+02:00'];
    expect(await drawsAt(...forms, 1735725600.5, 1735725600500, new Date(1735725600500))).toBe(1);
  });

  it('keeps apart the same draw of two runs', async () => {
    const result = await run([...cell('q', PLAIN, { run: 1 }), ...cell('q', PLAIN, { run: 2 })]);
    expect(result.perCell[0].drawsEarly).toBe(4);
  });
});

describe('waves', () => {
  const compared = async (rows, options?) =>
    (await run(rows, options)).perCell.map(({ earlyWave, lateWave }) => `${earlyWave} ${lateWave}`);

  it('go by date, and otherwise by first appearance', async () => {
    expect(
      await compared(cell('q', { '2025-03-01': ['aaa'], '2025-01-01': ['bbb'], '2025-02-01': ['ccc'] })),
    ).toEqual(['2025-01-01 2025-03-01']);
    expect(await compared(cell('q', { z: ['aaa'], a: ['bbb'], m: ['ccc'] }))).toEqual(['z m']);
  });

  it('are ordered for each engine apart', async () => {
    const at = (engine, wave, hour) =>
      cell('q', { [wave]: ['xxx'] }, { engine, timestamp: `2025-01-01T0${hour}:00Z` });
    const rows = [at('e', 'old', 1), at('e', 'new', 2), at('f', 'other', 3), at('f', 'new', 4)].flat();
    expect(await compared(rows)).toEqual(['old new', 'other new']);
  });

  it("are each cell's own first and last, unless named", async () => {
    const rows = [
      ...cell('p', { a: ['xxx'], b: ['xxx'], c: ['xxx'] }),
      ...cell('q', { b: ['xxx'], c: ['xxx'] }),
    ];
    expect(await compared(rows)).toEqual(['a c', 'b c']);
    expect(await compared(rows, { early: 'b' })).toEqual(['b c', 'b c']);
    const named = await run(rows, { early: 'a', late: 'b' });
    expect([named.cells, named.leftOut?.unpairedCells]).toEqual([1, 1]);
    expect(codes(named)).toContain('unpaired_cells');
  });

  it('take their date from the first draw in UTC', async () => {
    const { perCell } = await run([
      ...cell('q', { one: ['xxx'] }, { timestamp: '2025-01-03T00:30:00Z' }),
      ...cell('q', { one: ['xxx'] }, { timestamp: '2025-01-01T23:30:00-02:00' }),
      ...cell('q', { two: ['xxx'] }, { timestamp: '2025-01-04T00:10:00Z' }),
    ]);
    expect(perCell[0]).toMatchObject({ earlyDate: '2025-01-02', lateDate: '2025-01-04', gapDays: 2 });
  });

  it('are not compared where the question was reworded', async () => {
    const { result, gapPairs } = await analyze([
      ...cell('q', { '2025-01-01': ['xxx', 'yyy'], '2025-01-02': ['xxx'] }, { question: 'Why?' }),
      ...cell('q', { '2025-01-09': ['zzz', 'www'] }, { question: 'Why not?' }),
    ]);
    expect(result).toMatchObject({
      verdict: 'UNTESTABLE',
      cells: 0,
      leftOut: { rewordedCells: 1, rewordedGapPairs: 2 },
    });
    expect(gapPairs.map(({ waveB }) => waveB)).toEqual(['2025-01-02']);
    expect(codes(result)).toContain('reworded_questions');
  });
});

describe('columns and rows', () => {
  it('reads other column names, and files with no engine or draw', async () => {
    const rows = cell('q', PLAIN).map(({ wave, text }) => ({
      Prompt: '__proto__',
      week: wave,
      reply: { text },
    }));
    const keys = {
      idKey: 'prompt',
      waveKey: 'week',
      textKey: 'reply.text',
      engineKey: 'none',
      drawKey: 'none',
    };
    expect((await run(rows, keys)).perCell).toMatchObject([
      { questionId: '__proto__', withinPairs: 2, betweenPairs: 4 },
    ]);
  });

  it('joins several tables', async () => {
    const rows = cell('q', PLAIN);
    const { result } = await testDrift([tableOf(rows.slice(0, 2)), tableOf(rows.slice(2))], {
      stopwords: [],
    });
    expect(result).toEqual(await run(rows));
  });

  it('leaves out a failed draw, and does not score it as 0', async () => {
    const failed = [
      { draw: 7, text: null },
      { draw: 8, text: '', error: 'timeout' },
    ];
    const result = await run([
      ...cell('q', PLAIN),
      ...failed.flatMap((extra) => cell('q', { two: [''] }, extra)),
    ]);
    expect(result.perCell[0]).toMatchObject({ drawsLate: 2, text: { drift: 1 / 3 } });
    expect([result.leftOut?.missingAnswers, codes(result)]).toEqual([2, ['missing_answers']]);
  });

  it.each([
    [
      'missing columns',
      [{ question_id: 1, engine: 'e', draw: 1 }],
      {},
      /"wave".*waveKey.*\n.*"text".*textKey/,
    ],
    ['a named column that is absent', cell('q', PLAIN), { urlsKey: 'links' }, /no column "links"/],
    ['a duplicate with another text', [...cell('q', PLAIN), ...cell('q', { one: ['other'] })], {}, /row 5/],
    [
      'unreadable dates',
      cell('q', PLAIN, { timestamp: 'last week' }),
      {},
      /row 1.*date cannot be read.*\n.*row 2/,
    ],
    ['a blank wave', cell('q', { ...PLAIN, ' ': ['aaa'] }), {}, /row 5, column "wave": The value is missing/],
    ['an answer that is a list', cell('q', { ...PLAIN, three: [['aaa']] }), {}, /row 5, column "text"/],
    ['an unknown wave', cell('q', PLAIN), { late: 'ten' }, /no wave "ten".*"one", "two"/],
    ['one wave named twice', cell('q', PLAIN), { early: 'one', late: 'one' }, /both name/],
    [
      'too many draws',
      cell('q', { ...PLAIN, big: new Array(501).fill('aaa') }),
      {},
      /501 draws.*limit is 500/,
    ],
    ['no rows', [], {}, /no observations/],
    ['a draw target of 0', cell('q', PLAIN), { drawTarget: 0 }, /drawTarget/],
  ])('refuses %s', async (_, rows, options, message) => {
    await expect(run(rows, options)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(message),
    });
  });

  it('stops when cancelled', async () => {
    const controller = new AbortController();
    const table = tableOf(capture({ cells: 3, draws: 110 }, seeded(1)));
    const controls = { signal: controller.signal, onProgress: () => controller.abort() };
    await expect(testDrift(table, {}, controls)).rejects.toMatchObject({ name: 'AbortError' });
  });
});

describe('warnings', () => {
  const overlapping = cell('q', PLAIN).map((row) => ({
    ...row,
    timestamp: `2025-01-01T10:0${row.draw}:00Z`,
  }));
  it.each([
    [[], cell('q', PLAIN, { urls: ['https://a.example', 'https://b.example'] })],
    [['identical_repeats'], cell('q', { ...PLAIN, one: ['same words', 'same words'] })],
    [['overlapping_waves'], overlapping],
    [['similar_names'], cell('q', { ...PLAIN, Two: PLAIN.two })],
    [['redirect_host'], cell('q', PLAIN, { urls: ['https://go.example/?to=a', 'https://go.example/?to=b'] })],
    [['unreadable_urls'], cell('q', PLAIN, { urls: ['see above'] })],
    [
      ['no_time_zone'],
      [
        ...cell('q', { one: PLAIN.one }, { timestamp: '2025-01-01 10:00' }),
        ...cell('q', { '2025-02-01': PLAIN.two }),
      ],
    ],
    [['missing_timestamps'], cell('q', { one: PLAIN.one, '2025-02-01': PLAIN.two })],
  ])('%j', async (expected, rows) => expect(codes(await run(rows))).toEqual(expected));
});
