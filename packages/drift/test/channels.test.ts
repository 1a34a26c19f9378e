import { seeded } from '@floor/stats';
import { describe, expect, it } from 'vitest';
import { testDrift } from '../src/index.js';
import { cell, codes, run } from './observations.js';

const times = (count, text) => new Array(count).fill(text);
const window = (days, draws = 5) => times(draws, `The refund window is ${days} days.`);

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
