import { seeded } from '@floor/stats';
import { describe, expect, it } from 'vitest';
import { audit, certify, repair } from '../src/index.js';
import { codesOf, noiseQuestions, noiseRows, sentence, times } from './made-up.js';

const SIZE = 32;
const pointOf = (name) => {
  const random = seeded(name);
  return times(SIZE, () => random.next() - 0.5);
};
/** A bag of words, for which the words in `senses` share the vector of their sense. */
const senses = new Map();
const embed = async (texts) =>
  texts.map((text) =>
    text
      .split(' ')
      .map((word) => pointOf(senses.get(word) ?? word))
      .reduce((total, point) => total.map((value, i) => value + point[i])),
  );

/** A word of this sense that is used only once. */
function synonym(random, sense) {
  const word = times(7, () => 'abcdefghijklmnopqrstuvwxyz'[random.below(26)]).join('');
  senses.set(word, sense);
  return word;
}
const cuedRows = (random, count, share = 1) =>
  noiseRows(random, count).map(({ text, label }) => ({
    text: `${text} ${synonym(random, random.next() < share ? `class ${label}` : String(random.next()))}`,
    label,
  }));
const cuedQuestions = (random, count) =>
  noiseQuestions(random, count).map((row) => ({
    ...row,
    choices: row.choices.map((text, at) => `${text} ${synonym(random, String('ABCD'[at] === row.answer))}`),
  }));
const quick = { nPerm: 200 };

describe('a cue in meaning alone', () => {
  it.each([
    ['labelled rows', cuedRows, 450],
    ['options', cuedQuestions, 180],
  ])('in %s is missed without vectors, and found with them', async (_, make, count) => {
    const random = seeded(1, count);
    const [rows, train] = [make(random, count), make(random, count)];
    const without = (await audit(rows, { ...quick, train })).result;
    const found = (await audit(rows, { ...quick, train, embed })).result;
    expect([without.verdict, found.verdict]).toEqual(['CLEAN', 'LEAKS']);
    expect(found.probes.find(({ name }) => name === 'embedding_linear').adjP).toBeLessThan(0.05);
    expect(found.blind.low).toBeGreaterThan(without.blind.high);
    expect(found.weights.effectiveRows).toBeLessThan(0.8 * without.weights.effectiveRows);
  });

  it('is read in every row where the vectors all but hold the label', async () => {
    const rows = noiseRows(seeded(9), 200);
    const labelOf = new Map(rows.map(({ text, label }) => [text, label]));
    const telling = async (texts) => texts.map((text) => [1, labelOf.get(text), pointOf(text)[0] / 9]);
    expect((await audit(rows, { ...quick, embed: telling })).result.blind.accuracy).toBe(1);
  });

  const rows = cuedRows(seeded(2), 450);
  it.each([
    ['no training split', undefined],
    ['a training split that lacks it', cuedRows(seeded(3), 450, 0)],
  ])('never passes with %s', async (_, train) => {
    expect((await audit(rows, { ...quick, train, embed })).result.verdict).toBe('LEAKS');
    const { certification } = await certify(rows, { train, embed });
    expect([certification.protocol, certification.status]).toEqual([
      'propensity',
      expect.stringMatching(/^NOT_/),
    ]);
  });

  it('never passes where only neighbours can read it, and the training split lacks it', async () => {
    const random = seeded(8);
    // Topic and tone each tell nothing, and together tell the label.
    const crossed = (isCued) =>
      noiseRows(random, 600).map(({ text, label }) => {
        const topic = random.below(2);
        const senses = [`topic ${topic}`, `tone ${isCued ? topic ^ Number(label) : random.below(2)}`];
        return {
          text: [text, ...[...senses, ...senses].map((sense) => synonym(random, sense))].join(' '),
          label,
        };
      });
    const { certification } = await certify(crossed(true), { train: crossed(false), embed });
    expect(certification.status).toMatch(/^NOT_/);
  });

  it('is selected against where enough rows lack it', async () => {
    const random = seeded(4);
    const [tested, train] = [cuedRows(random, 900, 0.2), cuedRows(random, 1500, 0.2)];
    const { certification } = await certify(tested, { train, embed });
    const cuedShare = (some) =>
      some.filter(({ text }) => /^class/.test(senses.get(text.split(' ').at(-1)))).length / some.length;
    expect(certification.status).toBe('CERTIFIED');
    expect(certification.scope.readers).toEqual(
      expect.arrayContaining(['embedding_linear', 'embedding_neighbours']),
    );
    const kept = new Set(certification.split.rows);
    const [staying, removed] = [true, false].map((stays) =>
      tested.filter((_, row) => kept.has(row) === stays),
    );
    expect(cuedShare(removed)).toBeGreaterThan(2 * cuedShare(staying));
  });

  it('gives a repair rows to edit', async () => {
    const { result } = await repair(rows, { ...quick, embed });
    expect([result.after.verdict, result.rowsToEdit > 50]).toEqual(['LEAKS', true]);
  });
});

describe('overlap by paraphrase', () => {
  const random = seeded(5);
  const reworded = (text) =>
    text
      .split(' ')
      .map((word) => synonym(random, word))
      .join(' ');

  it('finds a row that shares no word with its partner, and no other', async () => {
    const rows = times(60, (label) => ({ text: sentence(random, 12), label: label % 2 }));
    const train = [...noiseRows(random, 200), { ...rows[7], text: reworded(rows[7].text) }];
    const { result, overlaps } = await audit(rows, { ...quick, train, embed });
    expect(overlaps).toMatchObject([{ position: 7, kind: 'paraphrase', train: { position: 200 } }]);
    expect([result.overlap.paraphrase, result.blind.trainedOn]).toEqual([['7'], 200]);
  });

  it('needs the question to match as well as the options, in any order', async () => {
    const rows = noiseQuestions(random, 40);
    const twin = (row, question) => ({ ...row, question, choices: row.choices.map(reworded).reverse() });
    const train = [
      twin(rows[3], reworded(rows[3].question)),
      twin(rows[9], 'Unrelated?'),
      ...noiseQuestions(random, 80),
    ];
    expect((await audit(rows, { ...quick, train, embed })).result.overlap.paraphrase).toEqual(['3']);
  });
});

describe('vectors that cannot serve', () => {
  const rows = noiseRows(seeded(6), 40);

  it.each([
    [/only 1 distinct vector/, (texts) => texts.map(() => [1, 2])],
    [/vectors? for 40 texts/, (texts) => texts.slice(0, 3).map(pointOf)],
    [/Vector 2 has 3 numbers/, (texts) => texts.map((_, at) => times(2 + at, () => 1))],
    [/Vector 1 is all zeros, or is not all numbers/, (texts) => texts.map(() => [NaN, 1])],
    [/40 texts to embed.*limit is 32/, (texts) => texts.map(() => new Float32Array(2_000_000).fill(1))],
  ])('are refused with %s', (message, vectors) =>
    expect(audit(rows, { embed: async (texts) => vectors(texts) })).rejects.toThrow(message),
  );

  it('are refused where most texts share them, and warned of where the language may be unknown to the model', async () => {
    const russian = rows.map(({ label }, at) => ({ label, text: `это предложение номер ${at} без смысла` }));
    const few = async (texts) => texts.map((text) => pointOf(String(text.length)));
    await expect(audit(russian, { ...quick, embed: few })).rejects.toThrow(/have only \d distinct vectors/);
    const { result } = await audit(russian, { ...quick, embed: async (texts) => texts.map(pointOf) });
    expect(codesOf(result)).toContain('embeddings_language');
  });

  it('are never asked of a blank text, or under v1', async () => {
    const asked = [];
    const spy = (texts) => (asked.push(...texts), embed(texts));
    await expect(certify(rows, { protocol: 'v1', embed: spy })).rejects.toThrow(/does not take/);
    expect(asked).toEqual([]);
    const { result } = await audit([{ text: ' ', label: 0 }, ...rows], { ...quick, embed: spy });
    expect([asked.includes(' '), Number.isFinite(result.blind.accuracy)]).toEqual([false, true]);
  });
});
