import { seeded, shuffle } from '@floor/stats';
import { describe, expect, it } from 'vitest';
import { audit, certify } from '../src/index.js';
import { noiseRows, sentence, times } from './made-up.js';

const han = (random, length) =>
  times(length, () => String.fromCodePoint(0x4e00 + random.below(300))).join('');

/** A question whose first option is right, with its options shuffled. */
function asked(random, question, [right, ...wrong]) {
  const choices = shuffle([right, ...wrong], random);
  return { question, choices, answer: 'ABCD'[choices.indexOf(right)] };
}

const PLANTED = {
  'the option that the question has only out of order': (random) => {
    const options = times(4, () => han(random, 4));
    const inQuestion = shuffle(options.with(0, [...options[0]].reverse().join('')), random);
    return asked(random, inQuestion.join('，'), options);
  },
  'the option that the question names last': (random) => {
    const options = times(4, () => sentence(random, 1));
    return asked(
      random,
      options
        .toReversed()
        .map((each) => `${each} ${sentence(random, 2)}`)
        .join(' '),
      options,
    );
  },
  'the second largest number': (random) => {
    const start = 100 + random.below(800);
    return asked(
      random,
      sentence(random),
      [20, 0, 10, 30].map((step) => `${start + step}.5`),
    );
  },
  'the option that is spelt unlike the rest': (random) => {
    const word = () => times(8, () => String.fromCodePoint(0x430 + random.below(32))).join('');
    const [stem, own] = [word(), word()];
    return asked(random, sentence(random), [own + word(), ...times(3, () => stem + word())]);
  },
  'a second field that lies within the first': (random) => {
    const [words, label] = [sentence(random, 12).split(' '), random.below(2)];
    const part = words.slice(3, 8);
    return { premise: words.join(' '), hypothesis: (label ? part : part.toReversed()).join(' '), label };
  },
  'a longer second field, unless the first is negated': (random) => {
    const [size, isLonger, isNegated] = [6 + random.below(20), random.below(2), Number(random.next() < 0.35)];
    const premise = `${isNegated ? 'not' : 'yet'} ${sentence(random, size - 1)}`;
    return { premise, hypothesis: sentence(random, size + (isLonger ? 1 : -1)), label: isLonger ^ isNegated };
  },
  'a word that stands exactly twice': (random) => {
    const count = 1 + random.below(3);
    const words = shuffle(
      [...times(count, () => 'wug'), ...times(12 - count, () => sentence(random, 1))],
      random,
    );
    return { text: words.join(' '), label: Number(count === 2) };
  },
};

describe.each(Object.entries(PLANTED))('%s', (name, rowOf) => {
  const random = seeded(1, name);
  const rows = times(600, () => rowOf(random));

  it('is found, and solved by the blind reader', async () => {
    const { verdict, blind } = (await audit(rows, { nPerm: 200 })).result;
    expect(verdict).toBe('LEAKS');
    expect(blind.accuracy).toBeGreaterThan(0.9);
  });

  it('is not certified', async () => {
    expect((await certify(rows, { nPerm: 1 })).certification.status).not.toBe('CERTIFIED');
  });
});

describe('a text column that was not read', () => {
  const random = seeded(1);
  const withNotes = (noteOf) =>
    noiseRows(random, 600).map((row) => ({ ...row, remark: `${sentence(random)} ${noteOf(row)}` }));
  const telling = withNotes(({ label }) => (label ? 'surely' : 'hardly'));

  it.each([audit, certify])('stops a pass of %o if it gives the label away', async (job) => {
    await expect(job(telling, { nPerm: 200 })).rejects.toMatchObject({
      faults: [{ code: 'unread_column_leaks', column: 'remark' }],
    });
  });

  it('does not once the columns are named, or if it tells nothing', async () => {
    expect((await audit(telling, { nPerm: 200, textKey: ['text'] })).result.verdict).toBe('CLEAN');
    expect(
      (
        await audit(
          telling.map((row) => ({ ...row, remark: sentence(random) })),
          { nPerm: 200 },
        )
      ).result.verdict,
    ).toBe('CLEAN');
  });
});
