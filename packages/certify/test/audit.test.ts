import { seeded, shuffle } from '@floor/stats';
import { describe, expect, it } from 'vitest';
import { audit } from '../src/index.js';
import { benchmarkOf, codesOf, noiseQuestions, noiseRows, planted, sentence, times } from './made-up.js';

const audited = async (rows, mapping = {}, options = {}) =>
  (await audit(benchmarkOf(rows, mapping), { nPerm: 400, ...options })).result;

describe('the verdict', () => {
  it('is CLEAN for enough noise, and TOO_SMALL for too little', async () => {
    const rows = noiseRows(seeded(1), 500);
    const result = await audited(rows);
    expect([result.verdict, result.cues]).toEqual(['CLEAN', []]);
    expect(result.blind.low).toBeLessThan(result.blind.chance);
    expect((await audited(rows.slice(0, 200))).verdict).toBe('TOO_SMALL');
  });

  it('is TOO_SMALL for few rows that are each reworded, and CLEAN for few groups of unrelated rows', async () => {
    const random = seeded(2);
    const reworded = noiseRows(random, 150).flatMap(({ text, label }, group) =>
      ['so', 'then', 'now', 'well'].map((word) => ({ text: `${word} ${text}`, label, group })),
    );
    const { verdict, tested, power } = await audited(reworded, { groupKey: 'group' });
    expect([verdict, tested]).toEqual(['TOO_SMALL', 600]);
    expect(power.effectiveRows).toBeLessThan(200);
    const grouped = noiseRows(random, 600).map((row, i) => ({ ...row, group: i % 20 }));
    expect((await audited(grouped, { groupKey: 'group' })).verdict).toBe('CLEAN');
  });

  it('is TOO_SMALL when the null has too few arrangements, however many rows there are', async () => {
    const random = seeded(1);
    const rows = times(600, (i) => ({
      text: `${sentence(random)} ${i % 2 ? 'yes' : 'no'}`,
      label: i % 2,
      source: i % 4,
    }));
    expect(await audited(rows, { groupKey: 'source' })).toMatchObject({
      verdict: 'TOO_SMALL',
      power: { canReject: false },
    });
  });

  it('is LEAKS for one word in long texts, with the word named and marked', async () => {
    const random = seeded(1);
    const rows = planted(
      times(600, () => ({ text: sentence(random, 120), label: random.below(2) })),
      random,
      0.2,
    );
    const { verdict, cues } = await audited(rows);
    const carriers = rows.filter(({ text }) => text.includes('zorblat')).length;
    expect(verdict).toBe('LEAKS');
    expect(cues[0]).toMatchObject({ feature: 'zorblat', pointsTo: '1', rows: carriers, hits: carriers });
    expect(cues.filter(({ feature }) => feature.includes('zorblat'))).toHaveLength(1);
    for (const { text, marks } of cues[0].examples) expect(text.slice(...marks[0])).toBe('zorblat');
  });

  it('stays when the rows are shuffled and the classes renamed', async () => {
    for (const seed of [1, 2, 3]) {
      const random = seeded(seed);
      const rows = shuffle(planted(noiseRows(random, 240, 3), random, 0.7), random);
      const names = shuffle(['__proto__', 'constructor', 'ünï'], random);
      const { verdict, cues } = await audited(rows.map(({ text, label }) => ({ text, label: names[label] })));
      expect([verdict, cues[0].feature, cues[0].pointsTo]).toEqual(['LEAKS', 'zorblat', names[1]]);
    }
  });

  it('raises too few draws, and never passes for lack of them', async () => {
    const random = seeded(1);
    const result = await audited(planted(noiseRows(random, 300), random, 0.6), {}, { nPerm: 10 });
    expect(result.verdict).toBe('LEAKS');
    expect(result.draws).toBeGreaterThanOrEqual(200);
  });

  it.each([
    ['labelled rows', (random) => [noiseRows(random, 80)]],
    ['three classes', (random) => [noiseRows(random, 60, 3)]],
    ['questions', (random) => [noiseQuestions(random, 40)]],
    [
      'pairs with three paraphrases each',
      (random) => [
        times(30, (pair) => {
          const [right, wrong] = [sentence(random), sentence(random)];
          return times(3, () => ({
            right: `${right} ${sentence(random, 1)}`,
            wrong: `${wrong} ${sentence(random, 1)}`,
            pair,
          }));
        }).flat(),
        { groupKey: 'pair' },
      ],
    ],
  ])('is seldom LEAKS for random answers on %s', async (name, make) => {
    let alarms = 0;
    for (let seed = 0; seed < 25; seed++) {
      const [rows, mapping] = make(seeded(seed, name));
      alarms += Number((await audited(rows, mapping, { seed, nPerm: 200 })).verdict === 'LEAKS');
    }
    // At a true rate of 5%, five or more alarms in 25 come once in 140 runs.
    expect(alarms).toBeLessThan(5);
  });
});

describe('where the leak is', () => {
  it('finds 不 in Chinese, and does not pass the English probes', async () => {
    const random = seeded(1);
    const some = (count) =>
      times(count, () => '天地人山水火木金土日月星风云雨雪花草鸟鱼'[random.below(20)]).join('');
    const rows = times(200, (i) => ({ text: some(4) + (i % 2 ? '不' : some(1)) + some(4), label: i % 2 }));
    const { verdict, cues, probes, notApplicable } = await audited(rows);
    expect([verdict, cues.map(({ feature }) => feature)]).toEqual(['LEAKS', ['不']]);
    expect(notApplicable.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['negation', 'hedge', 'function']),
    );
    expect(probes.map(({ name }) => name)).not.toContain('negation');
  });

  it('says which of two text fields leaks, or names the one that was not read', async () => {
    const random = seeded(1);
    const rows = planted(noiseRows(random, 300), random, 0.7).map(({ text, label }) => ({
      first: sentence(random),
      second: text,
      label,
    }));
    const both = await audited(rows, { textKey: ['first', 'second'] });
    expect(both.fields.map(({ name, leaks }) => [name, leaks])).toEqual([
      ['first', false],
      ['second', true],
      ['_all', true],
    ]);
    expect(both.cues[0]).toMatchObject({ feature: 'zorblat', field: 'second' });
    const one = await audited(rows, { textKey: ['first'] });
    expect(one.warnings.find(({ code }) => code === 'unread_columns').message).toContain('second');
  });

  it('finds cues that point opposite ways in two strata', async () => {
    const random = seeded(1);
    const rows = times(400, (i) => ({
      text: sentence(random, (i % 2 === (i >> 1) % 2 ? 8 : 5) + random.below(4)),
      label: i % 2,
      kind: (i >> 1) % 2,
    }));
    const { verdict, probes, blind } = await audited(rows);
    expect([verdict, probes.find(({ name }) => name === 'length').n]).toEqual(['LEAKS', 200]);
    expect(blind.accuracy).toBeGreaterThan(0.75);
  });

  it('scores always-B at 0.60 on a skewed key, unless the harness shuffles', async () => {
    const rows = noiseQuestions(seeded(1), 20).map((row, i) => ({
      ...row,
      answer: 'AAABBBBBBBBBBBBCCCDD'[i],
    }));
    const result = await audited(rows);
    expect(result.answerPlaces).toMatchObject({ counts: [3, 12, 3, 2] });
    expect(result.answerPlaces.best).toEqual({ place: 'B', accuracy: 0.6 });
    expect(result.answerPlaces.chiSquare).toBeCloseTo(13.2, 9);
    expect(result.answerPlaces.p).toBeCloseTo(0.0042, 4);
    expect(result.probes.find(({ name }) => name === 'position_B').astar).toBeCloseTo(
      0.5 + (0.35 * 2) / 3,
      9,
    );
    const shuffled = await audited(rows, {}, { shuffled: true });
    expect([shuffled.answerPlaces, shuffled.probes.some(({ name }) => name.startsWith('position'))]).toEqual([
      undefined,
      false,
    ]);
  });

  it('tells which cues came and went between two versions', async () => {
    const random = seeded(1);
    const old = planted(noiseRows(random, 300), random, 0.5);
    const rewritten = old.map((row) => ({ ...row, text: row.text.replace('zorblat', 'quuxle') }));
    const { against } = await audited(rewritten, {}, { against: benchmarkOf(old) });
    const phrases = (cues) => cues.filter(({ kind }) => kind === 'phrase').map(({ feature }) => feature);
    expect([phrases(against.gone), phrases(against.came)]).toEqual([['zorblat'], ['quuxle']]);
  });
});

describe('hygiene', () => {
  it('counts 60 noise rows, each three times, as 60 units', async () => {
    const rows = noiseRows(seeded(1), 60);
    const result = await audited([...rows, ...rows, ...rows]);
    expect(result).toMatchObject({ verdict: 'TOO_SMALL', n: 180, tested: 60, units: 60 });
    expect(codesOf(result)).toContain('duplicates');
  });

  it('keeps copies whose labels conflict', async () => {
    const rows = noiseRows(seeded(1), 40);
    const result = await audited([...rows, { ...rows[0], label: 1 - rows[0].label }]);
    expect([result.tested, result.units]).toEqual([41, 40]);
    expect(codesOf(result)).toContain('conflicting_labels');
  });

  it('warns of a repeated option, and puts chance on that row at ½', async () => {
    const rows = [
      { question: 'How many?', choices: ['9', '8', '9', '7'], answer: 'A' },
      ...noiseQuestions(seeded(1), 9),
    ];
    const result = await audited(rows);
    expect(codesOf(result)).toContain('repeated_options');
    expect(result.blind.chance).toBeCloseTo((0.5 + 9 * 0.25) / 10, 12);
  });

  it('names a category that gives the label 95% of the time, as a column or as the stratum', async () => {
    const random = seeded(1);
    const rows = noiseRows(random, 200).map((row) => ({
      ...row,
      category: random.next() < 0.95 === (row.label === 1) ? 'x' : 'y',
      other: random.below(3),
    }));
    const giveaways = ({ warnings }) =>
      warnings
        .filter(({ code }) => code.endsWith('gives_label'))
        .map(({ code, message }) => [code, /"(\w+)"/.exec(message)[1]]);
    expect(giveaways(await audited(rows))).toEqual([['column_gives_label', 'category']]);
    expect(giveaways(await audited(rows, { stratumKey: 'category' }))).toEqual([
      ['stratum_gives_label', 'category'],
    ]);
  });

  it('warns of sorted labels and of empty texts', async () => {
    const rows = noiseRows(seeded(1), 100).sort((a, b) => a.label - b.label);
    rows[3].text = '';
    expect(codesOf(await audited(rows))).toEqual(
      expect.arrayContaining(['order_gives_label', 'empty_texts']),
    );
  });
});

describe('a sample', () => {
  it('is refused where the strata are too small to have their part of it', async () => {
    const rows = noiseRows(seeded(1), 100).map((row, i) => ({ ...row, kind: i >> 1 }));
    await expect(audit(benchmarkOf(rows, { stratumKey: 'kind' }), { sample: 10 })).rejects.toThrow(
      'only 0 would be drawn',
    );
  });
});
