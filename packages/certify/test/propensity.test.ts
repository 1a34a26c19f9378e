import { createWorker } from '@floor/probes/engine';
import { auroc, mean, seeded } from '@floor/stats';
import { describe, expect, it } from 'vitest';
import { audit, certify, findOverlap, recipeOf } from '../src/index.js';
import { Ranking } from '../src/learning/ranking.js';
import { benchmarkOf, codesOf, noiseQuestions, noiseRows, planted, sentence, times } from './made-up.js';

const certified = async (rows, options) => (await certify(rows, { nPerm: 1, ...options })).certification;
const keptOf = (rows, { split }) => split.rows.map((position) => rows[position]);
const hasCue = ({ text }) => text.includes('zorblat');

describe('protocol propensity', () => {
  const random = seeded(1, 'propensity');
  const leaky = (count) => planted(noiseRows(random, count), random, 0.2);
  const [rows, train] = [leaky(1000), leaky(1200)];

  it('is the default, removes the cue, and keeps the classes’ shares', async () => {
    const certification = await certified(rows, { train });
    expect(certification).toMatchObject({
      revision: 'propensity/2',
      status: 'CERTIFIED',
      scope: { crossFitted: false },
    });
    expect(certification.scope.trainedOn + certification.overlap.trainRows).toBe(1200);
    expect(keptOf(rows, certification).filter(hasCue)).toEqual([]);
    const [first, second] = certification.classes.map(({ source, kept }) => kept / source);
    expect(Math.abs(first - second)).toBeLessThan(0.005);
    expect(first).toBeGreaterThan(0.7);
  });

  it('gives the same result on three workers', async () => {
    const workers = times(3, createWorker);
    const pool = { size: 3, call: (worker, message) => workers[worker](structuredClone(message)) };
    const some = rows.slice(0, 600);
    expect(await certify(some, { protocol: 'propensity', nPerm: 1, pool })).toEqual(
      await certify(some, { protocol: 'propensity', nPerm: 1 }),
    );
  });

  it('does not pass the leaky rows as they are given', async () => {
    const { status, reasons, giveaways } = await certified(rows, { train, filter: false });
    expect([status, reasons]).toEqual([
      'NOT_CERTIFIED',
      expect.arrayContaining(['readers_weak', 'no_giveaways']),
    ]);
    expect(giveaways.map(({ by }) => by)).toContain('zorblat');
  });

  it('keeps every row of a clean set of questions, and never reads a pair’s order', async () => {
    const questions = (count) => noiseQuestions(seeded(count), count);
    expect(await certified(questions(500), { train: questions(400) })).toMatchObject({
      status: 'CERTIFIED',
      split: { n: 500 },
    });
    const pairs = (count) => questions(count).map(({ choices: [right, wrong] }) => ({ right, wrong }));
    expect((await certified(pairs(800), { train: pairs(400) })).heldOutSource.verdict).toBe('PASS');
  });

  it.each([0, 1])(
    'removes capitals from class %i of a skewed set, though the training split has none',
    async (label) => {
      const own = seeded(2, label);
      const skewed = (count) =>
        times(count, () => ({ text: sentence(own), label: Number(own.next() < 0.2) }));
      const source = skewed(1200).map((row) =>
        row.label === label && own.next() < 0.15 ? { ...row, text: row.text.toUpperCase() } : row,
      );
      const shouting = (some) => some.filter(({ text }) => text === text.toUpperCase()).length;
      expect(shouting(keptOf(source, await certified(source, { train: skewed(600) })))).toBeLessThan(
        0.15 * shouting(source),
      );
    },
  );

  it('does not certify a cue that the training split lacks', async () => {
    const own = seeded(3);
    const spread = noiseRows(own, 800).map(({ text, label }) => ({
      label,
      text: `${text} ${times(3, () => `w${own.below(40) + (own.next() < 0.7 ? label : 1 - label) * 40}`).join(' ')}`,
    }));
    const { status, gates } = await certified(spread, { train: noiseRows(own, 600) });
    expect([status, gates.refit_finds_nothing]).toEqual(['NOT_CERTIFIED', false]);
  });

  it('removes the rows that a tuned model would remember', async () => {
    const clean = noiseRows(seeded(4), 1000);
    const certification = await certified(clean, {
      train: [...noiseRows(seeded(5), 600), ...clean.slice(0, 150)],
    });
    expect([certification.status, certification.overlap.exact.length]).toEqual(['CERTIFIED', 150]);
    expect(certification.split.rows.filter((position) => position < 150)).toEqual([]);
  });

  it('fails a user’s reader that is past the tolerance, whatever its p', async () => {
    const clean = noiseRows(seeded(6), 500);
    const records = clean.map(({ label }, row) => ({
      score: row < 20 ? (row < 13 ? label : 1 - label) : null,
    }));
    const reader = { file: 'mine.csv', columns: ['score'], rows: records };
    const { gates, heldOut } = await certified(clean, { protocol: 'propensity', readers: [reader] });
    expect(heldOut.probes.find(({ name }) => name === 'user:mine.csv').adjP).toBeGreaterThan(0.5);
    expect(gates.readers_weak).toBe(false);
  });

  it.each([
    ['train_classes', train.map((row) => ({ ...row, label: row.label ? 'yes' : 'no' })), {}],
    [
      'train_classes',
      train.with(0, { text: 'a third', label: 2 }).with(1, { text: 'another', label: 2 }),
      {},
    ],
    ['train_mismatch', benchmarkOf(noiseQuestions(seeded(1), 20)), {}],
    ['missing_column', train.map(({ text }) => ({ text })), {}],
    ['train_is_tested', rows.toReversed(), {}],
    ['bad_flag', train, { protocol: 'v1' }],
  ])('refuses a training split: %s (%#)', async (code, given, options) => {
    await expect(certify(rows, { train: given, ...options })).rejects.toMatchObject({ faults: [{ code }] });
  });
});

describe('an audit with a training split', () => {
  const random = seeded(7);
  // Each of 600 words leans a little, which 200 rows hardly show and 3,000 do.
  const leaning = (count) =>
    noiseRows(random, count).map(({ text, label }) => ({
      label,
      text: `${text} w${2 * random.below(300) + (random.next() < 0.8 ? label : 1 - label)}`,
    }));

  it('finds what the tested rows alone cannot teach, and weights it away', async () => {
    const rows = leaning(200);
    const { result, blindScores } = await audit(rows, { train: leaning(3000), nPerm: 1 });
    const pOf = (reader) => result.probes.find(({ name }) => name === reader).adjP;
    expect([result.verdict, pOf('linear') < 0.05, pOf('refit_linear') < 0.05]).toEqual([
      'LEAKS',
      true,
      false,
    ]);
    expect(result.blind.accuracy).toBeGreaterThan(0.62);
    expect(mean(blindScores.map(({ weight }) => weight))).toBeCloseTo(1, 9);
    expect(Math.abs(mean(blindScores.map(({ score, weight }) => score * weight)) - 0.5)).toBeLessThan(0.04);
    const alone = (await audit(rows, { nPerm: 1, nperm: 5 })).result;
    expect([alone.overlap, codesOf(alone)[0]]).toEqual([null, 'unknown_option']);
    expect(alone.blind.accuracy).toBeLessThan(result.blind.low);
  });

  it('names 100 planted rows, half of them reworded, and no others', () => {
    const long = (count) =>
      times(count, (index) => ({
        id: `r${index}`,
        text: sentence(random, 8 + random.below(8)),
        label: index % 2,
      }));
    const rows = long(600);
    const edits = [
      (words) => words.toSpliced(2, 1),
      (words) => words.with(4, 'different'),
      (words) => words.toSpliced(3, 0, 'quite'),
      (words) => [...words.map((word) => word.toUpperCase()), '!'],
    ];
    const copies = rows
      .slice(0, 100)
      .map((row, i) => (i < 50 ? row : { ...row, text: edits[i % 4](row.text.split(' ')).join(' ') }));
    const found = findOverlap(benchmarkOf(rows), [benchmarkOf([...long(1500), ...copies])]);
    expect(found.map(({ id, kind, train }) => [id, kind, train.position])).toEqual(
      times(100, (i) => [`r${i}`, i < 50 ? 'exact' : 'near', 1500 + i]),
    );
  });

  it('takes a shared group, or options in another order, for overlap, and a template for none', () => {
    const questions = noiseQuestions(random, 60).map((row, i) => ({ ...row, source: `p${i}` }));
    const train = [
      { ...questions[0], source: 'x', choices: questions[0].choices.toReversed() },
      { ...noiseQuestions(random, 1)[0], source: 'p7' },
    ];
    const read = (some) => benchmarkOf(some, { groupKey: 'source' });
    expect(findOverlap(read(questions), [read(train)]).map(({ id, kind }) => [id, kind])).toEqual([
      ['0', 'exact'],
      ['7', 'group'],
    ]);
    const filled = (from) =>
      benchmarkOf(
        times(200, (i) => ({
          text: `Is it true that the city of c${from + i} lies in the land of l${from + i}?`,
          label: i % 2,
        })),
      );
    expect(findOverlap(filled(0), [filled(200)])).toEqual([]);
  });
});

it('gives an AUROC its standard error as DeLong does', () => {
  // The placements are 1/2, 5/6 and 1 on one side and 1, 5/6 and 1/2 on the other, so each side's squares sum to 7/54.
  const [scores, labels] = [Float64Array.of(2, 3, 5, 1, 2, 3), Uint8Array.of(1, 1, 1, 0, 0, 0)];
  const analysed = {
    rows: [...labels],
    units: [...labels],
    unitOfRow: Uint32Array.of(0, 1, 2, 3, 4, 5),
    design: { labels, classes: [1] },
  };
  const estimate = new Ranking(analysed, [scores]).estimate(labels.map(() => 1));
  expect(estimate.auroc).toBeCloseTo(auroc(scores, labels), 12);
  expect(estimate.standardError).toBeCloseTo(Math.sqrt((((2 * 7) / 54 / 9) * 6) / 5), 12);
});

it('does not pass a rare mark that gives the label away', async () => {
  const rows = noiseRows(seeded(8), 600).map((row, i) =>
    row.label && i % 12 === 0 ? { ...row, text: row.text.replace(' ', '  ') } : row,
  );
  const certification = await certified(rows);
  const marked = keptOf(rows, certification).filter(({ text }) => text.includes('  '));
  expect(certification.status === 'CERTIFIED' ? marked : []).toEqual([]);
  expect(certification.gates.no_giveaways).toBe(marked.length === 0);
});

it('names a revision that it does not know', () => {
  const stored = { format: 'floor-certificate/1', revision: 'propensity/9', options: { protocol: 'later' } };
  expect(() => recipeOf(stored, 'certificate.json')).toThrow(/revision "propensity\/9"/);
});
