import { tableOf } from '@floor/core';
import { seeded } from '@floor/stats';
import { describe, expect, it } from 'vitest';

import { certify } from '../src/index.js';
import { benchmarkOf, codesOf, noiseQuestions, noiseRows, planted, sentence, times } from './made-up.js';

const certified = async (rows, options = {}, mapping = {}) =>
  (await certify(benchmarkOf(rows, mapping), { nPerm: 400, ...options })).certification;

describe('selection', () => {
  it('removes a planted word, and keeps class shares, small strata and copies together', async () => {
    const random = seeded(1);
    const base = planted(noiseRows(random, 1800), random, 0.2).map((row, i) => ({
      ...row,
      kind: i < 10 ? 'rare' : 'usual',
    }));
    const rows = [...base, ...base.slice(100, 200)];
    const { status, split, classes, strata, cues } = await certified(rows, {}, { stratumKey: 'kind' });
    expect(status).toBe('CERTIFIED');
    expect(split.n / rows.length).toBeGreaterThanOrEqual(0.75);
    expect(split.rows.filter((row) => rows[row].text.includes('zorblat')).length).toBeLessThan(4);
    expect(Math.abs(cues.find(({ feature }) => feature === 'zorblat').after.z)).toBeLessThan(2);
    expect(classes[0].kept / classes[0].source).toBeCloseTo(classes[1].kept / classes[1].source, 1);
    expect(strata.find(({ name }) => name === 'rare').kept).toBeGreaterThanOrEqual(5);
    const kept = new Set(split.rows);
    expect(times(100, (i) => kept.has(100 + i))).toEqual(times(100, (i) => kept.has(1800 + i)));
  });

  it.each([1, 2, 3])(
    'spends on a plain cue its carriers and as many of the other class (seed %i)',
    async (seed) => {
      const random = seeded(seed);
      const rows = planted(noiseRows(random, 6000), random, 0.1);
      const carriers = rows.filter(({ text }) => text.includes('zorblat')).length;
      const { split } = await certified(rows, { nPerm: 200 });
      expect(rows.length - split.n).toBeGreaterThan(1.9 * carriers);
      expect(rows.length - split.n).toBeLessThan(2.1 * carriers);
    },
  );

  it('selects again by the decisive word alone, where noise in the scores planted a cue', async () => {
    const random = seeded(4);
    const base = planted(noiseRows(random, 1800), random, 0.2).map((row, i) => ({
      ...row,
      kind: i < 10 ? 'rare' : 'usual',
    }));
    const result = await certified([...base, ...base.slice(100, 200)], {}, { stratumKey: 'kind' });
    expect([result.status, codesOf(result).includes('selected_twice')]).toEqual(['CERTIFIED', true]);
  });

  it('evens out a skewed answer key', async () => {
    const random = seeded(1);
    const rows = noiseQuestions(random, 700).map((row) =>
      random.next() < 0.2 ? { ...row, answer: 'C' } : row,
    );
    const { status, split } = await certified(rows);
    expect(status).toBe('CERTIFIED');
    expect(split.rows.filter((row) => rows[row].answer === 'C').length / split.n).toBeCloseTo(0.25, 1);
  });

  it('gives up at the floor on a word in 95% of one class, with a repair plan', async () => {
    const random = seeded(1);
    const rows = planted(noiseRows(random, 900), random, 0.95);
    const { status, reasons, repair } = await certified(rows);
    expect([status, reasons]).toEqual([
      'NOT_CERTIFIABLE',
      expect.arrayContaining(['filter_reached_floor_with_cues']),
    ]);
    const carriers = [...rows.keys()].filter((row) => rows[row].text.includes('zorblat'));
    const step = repair.cues.find(({ feature }) => feature === 'zorblat');
    expect(step).toMatchObject({ pointsTo: '1', rows: carriers });
    const share = rows.filter(({ label }) => label === 1).length / rows.length;
    expect(carriers.length / (carriers.length + step.counterExamples)).toBeCloseTo(share, 2);
  });

  it('does not certify a set that is too small once a rare giveaway is removed', async () => {
    const rows = noiseRows(seeded(1), 470).map(({ text }, i) => ({
      text: i % 2 === 1 && i < 64 ? `${text} zorblat` : text,
      label: i % 2,
    }));
    expect((await certified(rows)).status).toBe('NOT_CERTIFIABLE');
  });

  it('does not let the removed rows of a unit teach its kept rows their label', async () => {
    const random = seeded(1);
    const rows = noiseRows(random, 400).flatMap((row, group) =>
      times(2, () => ({ ...row, group, text: `${row.text} ${sentence(random, 1)}` })),
    );
    const subset = benchmarkOf(
      rows.filter((_, i) => i % 2 === 0),
      { groupKey: 'group' },
    );
    const { heldOut } = await certified(rows, { filter: false, subset }, { groupKey: 'group' });
    for (const reader of ['transfer', 'transfer_words'])
      expect(heldOut.probes.find(({ name }) => name === reader).astar).toBeLessThan(0.6);
  });

  it('does not let rewordings lift a set over the floor', async () => {
    const rows = noiseRows(seeded(2), 150).flatMap(({ text, label }) =>
      ['so', 'then', 'now', 'well'].map((word) => ({ text: `${word} ${text}`, label })),
    );
    const { status, reasons, repair } = await certified(rows);
    expect([status, reasons[0]]).toEqual(['NOT_CERTIFIABLE', 'source_below_floor']);
    expect(repair.rowsShort).toBeGreaterThan(200);
  });

  it('does not let copies lift a set over the floor', async () => {
    const rows = noiseRows(seeded(1), 200);
    const { status, reasons, repair } = await certified([...rows, ...rows, ...rows]);
    expect([status, reasons[0]]).toEqual(['NOT_CERTIFIABLE', 'source_below_floor']);
    expect(repair.rowsShort).toBeGreaterThan(200);
  });
});

describe('the gate of the readers', () => {
  it('catches a middling length, which no linear reader can', async () => {
    const random = seeded(1);
    const rows = times(700, () => {
      const size = random.below(3);
      return {
        text: sentence(random, 30 + 10 * size),
        label: Number(random.next() < (size === 1 ? 0.8 : 0.35)),
      };
    });
    const { status, reasons, heldOut } = await certified(rows, { filter: false });
    expect(status).toBe('NOT_CERTIFIED');
    expect(heldOut.probes.find(({ name }) => name === 'trees').astar).toBeGreaterThan(0.6);
    expect(reasons).toContain('readers_weak');
  });

  it('fails a subset that is too small to show that the cue of its removed rows is gone', async () => {
    const gateWith = async (size) => {
      const random = seeded(1);
      const kept = noiseRows(random, size);
      const rows = [...kept, ...planted(noiseRows(random, 100), random, 0.9)];
      return certified(rows, { filter: false, subset: benchmarkOf(kept) });
    };
    const [small, large] = [await gateWith(100), await gateWith(2000)];
    expect(small.transfer.auroc).toBeLessThan(0.55);
    expect(small.transfer.bound).toBeGreaterThan(0.6);
    expect([small, large].map(({ gates }) => gates.transfer_within_tolerance)).toEqual([false, true]);
  });

  const questions = noiseQuestions(seeded(1), 250);
  const answerOf = (row) => 'ABCD'.indexOf(questions[row].answer);
  const withReader = (records, options = {}) =>
    certified(questions, { filter: false, readers: [tableOf(records, 'model.jsonl')], ...options });

  it.each([
    [
      'choices',
      (row, choice) => [{ task_id: row, solver: 'm', choice, score: Number(choice === answerOf(row)) }],
    ],
    [
      'right or wrong',
      (row, choice) => [{ task_id: row, solver: 'm', score: Number(choice === answerOf(row)) }],
    ],
    ['lists of scores', (_, choice) => [{ scores: times(4, (place) => Number(place === choice)) }]],
    [
      'one score per option',
      (row, choice) => times(4, (option) => ({ id: row, option, score: Number(option === choice) })),
    ],
  ])("fails on a user's reader given as %s", async (_, recordsOf) => {
    const choiceOf = (row) => (row % 2 ? answerOf(row) : (answerOf(row) + 1) % 4);
    const { gates, heldOut } = await withReader(times(250, (row) => recordsOf(row, choiceOf(row))).flat());
    expect(gates.readers_weak).toBe(false);
    // Half the rows rank the answer first, and the rest tie it with two of the three wrong options.
    expect(heldOut.probes.find(({ name }) => name === 'user:model.jsonl').astar).toBeCloseTo(
      (1 + 1 / 3) / 2,
      9,
    );
  });

  it('passes a significant reader that is within the tolerance', async () => {
    const records = times(250, (row) => ({
      task_id: row,
      choice: row % 2 ? answerOf(row) : (answerOf(row) + 1) % 4,
    }));
    expect((await withReader(records, { tolerance: 0.7 })).gates.readers_weak).toBe(true);
  });

  it('refuses a reader with no ids and more records than there are rows', async () => {
    const readers = [tableOf(times(4 * questions.length, (i) => ({ choice: i % 4 })))];
    await expect(certified(questions, { readers })).rejects.toThrow('1,000 records for the 250 rows');
  });

  it('refuses a reader that lacks rows, and counts the rows that it did not answer', async () => {
    await expect(withReader([{ task_id: 0, choice: 1 }])).rejects.toThrow(
      /model\.jsonl.*no record for the row with id "1"/,
    );
    await expect(withReader(times(250, (row) => ({ task_id: row, choice: 4 })))).rejects.toThrow(
      /row 1.*a choice from 0 to 3/,
    );
    expect(
      codesOf(await withReader(times(250, (row) => ({ task_id: row, choice: row < 9 ? null : 0 })))),
    ).toContain('reader_unanswered');
  });
});

describe('rank fidelity', () => {
  it("compares each model's score on the source and on the kept rows", async () => {
    const rows = noiseRows(seeded(1), 40);
    const log = (solver, passes) =>
      times(40, (row) => ({ task_id: row, solver, score: Number(passes(row)) }));
    const scores = [
      ...log('late', (row) => row >= 10),
      ...log('early', (row) => row < 20),
      ...log('never', () => false),
    ];
    const { rankFidelity } = await certified(rows, {
      filter: false,
      subset: benchmarkOf(rows.slice(0, 20)),
      scores,
    });
    expect(rankFidelity.solvers.map(({ name, source, kept }) => [name, source, kept])).toEqual([
      ['late', 0.75, 0.5],
      ['early', 0.5, 1],
      ['never', 0, 0],
    ]);
    expect(rankFidelity.correlation).toBeCloseTo(0.5, 12);
  });
});
