import { seeded } from '@floor/stats';
import { describe, expect, it } from 'vitest';
import { inNaturalOrder } from '../src/read/wave-order.js';
import { testDrift } from '../src/index.js';
import { cell, codes, run } from './observations.js';

const times = (count, text) => new Array(count).fill(text);
const window = (days, draws = 5) => times(draws, `The refund window is ${days} days.`);
const verdicts = ({ timeline }) => timeline.map(({ wave, verdict }) => `${wave} ${verdict}`);

describe('the verdict across channels', () => {
  const changed = cell('q', { one: window(30), two: window(14) });

  it('takes plain records, and warns of an unknown option', async () => {
    const { result } = await testDrift(changed, { eachwave: true });
    expect([result.verdict, codes(result)]).toEqual(['DRIFT', ['identical_repeats', 'unknown_option']]);
  });

  it('finds one changed number in 5 + 5 draws at any seed, since its exact p is 1/126', async () => {
    for (let seed = 0; seed < 10; seed++) {
      const { verdict, channels } = await run(changed, { seed });
      expect([verdict, channels.wording.verdict, channels.facts.level]).toEqual(['DRIFT', 'NO_DRIFT', 0.01]);
      expect(channels.facts.adjP).toBeCloseTo(1 / 126, 2.5);
    }
  });

  it('gives the published result with wording alone', async () => {
    const [alone, all] = [await run(changed, { on: ['wording'] }), await run(changed)];
    expect(alone).toMatchObject({ verdict: 'NO_DRIFT', channels: { facts: null, meaning: null } });
    expect([all.publishedVerdict, all.adjP, all.perCell]).toEqual([alone.verdict, alone.adjP, alone.perCell]);
  });

  it('does not pass a changed fact that has too few draws for its level', async () => {
    const few = cell('q', { one: window(30, 4), two: window(14, 4) });
    expect((await run(few)).verdict).toBe('UNTESTABLE');
    expect(await run(few, { on: ['facts'] })).toMatchObject({
      verdict: 'DRIFT',
      channels: { facts: { level: 0.05 } },
    });
    expect((await run(cell('q', { one: window(30, 4), two: window(30, 4) }))).verdict).toBe('NO_DRIFT');
  });

  it('does not pass that change for being among cells that never vary', async () => {
    const beside = (draws, days) =>
      [...'abcdefgh'].flatMap((id) =>
        cell(id, { one: window(30, draws), two: window(id === 'a' ? days : 30, draws) }),
      );
    for (const draws of [2, 3, 4]) {
      expect([(await run(beside(draws, 14))).verdict, (await run(beside(draws, 30))).verdict]).toEqual([
        'UNTESTABLE',
        'NO_DRIFT',
      ]);
    }
  });

  it('does not pass answers in which no channel has anything to compare', async () => {
    expect((await run(cell('q', { one: times(5, 'go up'), two: times(5, 'do it') }))).verdict).toBe(
      'UNTESTABLE',
    );
    expect((await run(cell('q', { one: times(5, 'A'), two: times(5, 'A') }))).verdict).toBe('NO_DRIFT');
  });

  it('says when facts agree only because there are none, or negation cannot be read', async () => {
    const plain = await run(cell('q', { one: times(5, 'Boil it'), two: times(5, 'Filter it') }), {
      on: ['facts'],
    });
    expect([plain.verdict, codes(plain)[0]]).toEqual(['NO_DRIFT', 'no_facts']);
    const german = cell('q', { one: times(5, 'Das ist sicher.'), two: times(5, 'Das ist nicht sicher.') });
    expect(codes(await run(german))).toContain('negation_not_checked');
    expect(codes(await run(german, { on: ['wording'] }))).not.toContain('negation_not_checked');
  });

  it('finds one steady number among many that vary', async () => {
    const random = seeded(1);
    const say = (days) => () =>
      `The window is ${days} days. Also ${Array.from({ length: 15 }, () => random.below(60)).join(' or ')}.`;
    const rows = Array.from({ length: 40 }, (_, id) =>
      cell(id, {
        one: Array.from({ length: 5 }, say(300)),
        two: Array.from({ length: 5 }, say(id < 3 ? 140 : 300)),
      }),
    ).flat();
    const { verdict, channels } = await run(rows, { on: ['facts'] });
    const first = channels.facts.changed.slice(0, 3).map(({ questionId }) => questionId);
    expect([verdict, first.sort()]).toEqual(['DRIFT', ['0', '1', '2']]);
  });

  it('refuses meaning without vectors, and an unknown channel', async () => {
    await expect(run(changed, { on: ['meaning'] })).rejects.toMatchObject({ code: 'no_embeddings' });
    await expect(run(changed, { on: ['fact'] })).rejects.toMatchObject({ code: 'bad_flag' });
  });
});

describe('the timeline', () => {
  const weeks = (days) =>
    [...'abc'].flatMap((id) =>
      cell(id, Object.fromEntries(days.map((own, week) => [`w${week + 1}`, window(own)]))),
    );

  it('shows a change that came and went, which sets the verdict only if asked to', async () => {
    const rows = weeks([30, 30, 14, 30]);
    const result = await run(rows);
    expect([result.verdict, verdicts(result)]).toEqual([
      'NO_DRIFT',
      ['w2 NO_DRIFT', 'w3 DRIFT', 'w4 NO_DRIFT'],
    ]);
    expect(codes(result)).toContain('drift_in_timeline');
    expect(await run(rows, { eachWave: true })).toMatchObject({
      verdict: 'DRIFT',
      channels: { facts: { verdict: 'DRIFT' } },
    });
  });

  it('does not pass a changed fact for being one of many waves', async () => {
    const oneCell = (days) => weeks(days).filter(({ question_id }) => question_id === 'a');
    const noisy = [...'xyz'].flatMap((id) =>
      cell(
        id,
        Object.fromEntries(
          [1, 2, 3, 4, 5, 6].map((week) => [`w${week}`, [...window(1, 4), ...window(2, 1)]]),
        ),
      ),
    );
    const { timeline } = await run(oneCell([30, 14, 14, 14, 30]));
    expect(timeline.filter(({ verdict }) => verdict === 'NO_DRIFT')).toMatchObject([{ wave: 'w5' }]);
    const lasting = [...oneCell([30, 14, 14, 14, 14, 14]), ...noisy];
    expect([(await run(lasting)).verdict, (await run(lasting, { eachWave: true })).verdict]).toEqual([
      'DRIFT',
      'UNTESTABLE',
    ]);
  });

  it('does not pass a wave in which most questions got no answer', async () => {
    const failing = (wave, ids) =>
      weeks([30, 30, 30]).map((row) =>
        row.wave === wave && ids.includes(row.question_id) ? { ...row, error: 'timeout' } : row,
      );
    const verdictOf = async (...given) => (await run(...given)).verdict;
    expect(await verdictOf(failing('w3', 'abc'))).toBe('UNTESTABLE');
    expect(await verdictOf(failing('w3', 'ab'))).toBe('UNTESTABLE');
    expect(await verdictOf(failing('w3', 'a'))).toBe('NO_DRIFT');
    expect(await verdictOf(failing('w3', 'abc'), { late: 'w2' })).toBe('NO_DRIFT');
    expect(await verdictOf(failing('w2', 'abc'))).toBe('NO_DRIFT');
    expect(await verdictOf(failing('w2', 'abc'), { eachWave: true })).toBe('UNTESTABLE');
    const published = await run(failing('w3', 'abc'), { on: ['wording'] });
    expect([published.verdict, codes(published)[0]]).toEqual(['NO_DRIFT', 'failed_waves']);
  });

  it('takes missing rows for failures under eachWave, and in what floor run captured', async () => {
    const rows = weeks([30, 30, 30]).filter(({ wave, question_id }) => wave !== 'w3' || question_id === 'a');
    const captured = rows.map((row) => ({ ...row, format: 'floor-observation/1' }));
    const results = [await run(rows), await run(rows, { eachWave: true }), await run(captured)];
    expect(results.map(({ verdict }) => verdict)).toEqual(['NO_DRIFT', 'UNTESTABLE', 'UNTESTABLE']);
  });

  it('runs from the early wave to the late one', async () => {
    expect(verdicts(await run(weeks([14, 30, 30, 30, 14]), { early: 'w2', late: 'w4' }))).toEqual([
      'w3 NO_DRIFT',
      'w4 NO_DRIFT',
    ]);
    expect(verdicts(await run(weeks([14, 30, 30]), { early: 'w3', late: 'w1', eachWave: true }))).toEqual([
      'w1 DRIFT',
    ]);
  });

  it('can find a change among more waves than its shuffles could rank', async () => {
    const random = seeded(1);
    const say = (days) =>
      Array.from({ length: 4 }, () => `${days} days, or ${random.below(4)} or ${random.below(9)}.`);
    const rows = [...'abcdef'].flatMap((id) =>
      cell(
        id,
        Object.fromEntries(Array.from({ length: 52 }, (_, week) => [`w${week}`, say(week === 20 ? 14 : 30)])),
      ),
    );
    expect(verdicts(await run(rows)).filter((line) => !line.endsWith('NO_DRIFT'))).toEqual(['w20 DRIFT']);
  });

  it('does not pass each wave while one of them cannot be tested', async () => {
    const rows = cell('q', { w1: window(30), w2: window(30, 1), w3: window(30) });
    expect([(await run(rows)).verdict, (await run(rows, { eachWave: true })).verdict]).toEqual([
      'NO_DRIFT',
      'UNTESTABLE',
    ]);
  });

  it.each([
    ['week-1 week-10 week-2', 'week-1 week-2 week-10'],
    ['baseline w10 w9', 'baseline w9 w10'],
    ['v1.10 v1.9 v2.0', 'v1.9 v1.10 v2.0'],
    ['Q1-2025 Q4-2024', 'Q4-2024 Q1-2025'],
    ['12/1/2024 1/5/2025', '12/1/2024 1/5/2025'],
    ['before after', 'before after'],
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

describe('mentions', () => {
  it('are whole words in any case, under any spelling', async () => {
    const texts = ["APPLE's best", 'pineapple', '推荐苹果手机', 'Use C++.', 'apples'];
    const { mentions } = await run(cell('q', { one: texts, two: ['none'] }), {
      track: [['Apple', '苹果'], 'C++'],
    });
    expect(mentions.map(({ name, waves }) => [name, waves.map((wave) => wave.mentions)])).toEqual([
      ['Apple', [2, 0]],
      ['C++', [1, 0]],
    ]);
  });

  it('have an interval over cells, which more copies of each answer do not narrow', async () => {
    const shareAt = async (draws) => {
      const say = (id) => times(draws, id < 5 ? 'Acme' : 'other');
      const rows = Array.from({ length: 20 }, (_, id) => cell(id, { one: say(id), two: say(id) })).flat();
      return (await run(rows, { track: ['Acme'] })).mentions[0].waves[0].share;
    };
    // statsmodels' proportion_confint(4.75, 19, method='wilson').
    for (const share of [await shareAt(1), await shareAt(4)]) {
      expect([share.value, share.low, share.high]).toEqual([
        0.25,
        expect.closeTo(0.10956, 4),
        expect.closeTo(0.47453, 4),
      ]);
    }
  });
});

describe('meaning', () => {
  // The first word is the topic, with an axis of its own. The second is the style, which moves a vector less.
  const embed = async (texts) =>
    texts.map((text) => {
      const [topic, style] = text.split(' ').map((word) => Number(word.slice(5)));
      return Array.from(
        { length: 20 },
        (_, axis) => Number(axis === topic) + 0.4 * Number(axis === 10 + style),
      );
    });
  const rows = (late) =>
    Array.from({ length: 8 }, (_, id) =>
      cell(id, { one: times(5, `topic${id} style0`), two: times(5, late(id)) }),
    ).flat();

  it('passes a steady change of style, however clear, and not a change of topic', async () => {
    const restyled = await run(
      rows((id) => `topic${id} style1`),
      { embed },
    );
    expect(restyled.channels).toMatchObject({
      wording: { verdict: 'DRIFT' },
      meaning: { verdict: 'NO_DRIFT' },
    });
    const moved = await run(
      rows((id) => `topic${id < 2 ? 9 : id} style0`),
      { embed, on: ['meaning'] },
    );
    expect([moved.verdict, moved.channels.meaning.changed.map(({ questionId }) => questionId)]).toEqual([
      'DRIFT',
      ['0', '1'],
    ]);
  });

  it('says that one question gives it no scale', async () => {
    const alone = rows((id) => `topic${id} style0`).filter(({ question_id }) => question_id === 0);
    expect(codes(await run(alone, { embed }))).toContain('one_question');
  });

  it('takes an answer that went blank for a change', async () => {
    expect(
      (
        await run(
          rows((id) => (id < 2 ? '' : `topic${id} style0`)),
          { embed, on: ['meaning'] },
        )
      ).verdict,
    ).toBe('DRIFT');
  });

  it.each([
    [/7 vectors for 8 texts/, (vectors) => vectors.slice(1)],
    [/Vector 2 has 2 numbers/, (vectors) => vectors.with(1, [1, 2])],
    [/Vector 1 is all zeros/, (vectors) => vectors.with(0, vectors[0].with(0, NaN))],
  ])('refuses vectors: %s', async (message, spoil) => {
    const spoilt = async (texts) => spoil(await embed(texts));
    await expect(
      run(
        rows((id) => `topic${id} style0`),
        { embed: spoilt },
      ),
    ).rejects.toThrow(message);
  });
});
