import { seeded } from '@floor/stats';
import { describe, expect, it } from 'vitest';
import { certify } from '../src/index.js';
import { benchmarkOf, codesOf, noiseRows, sentence, times } from './made-up.js';

const certified = async (rows, options = {}, mapping = {}) =>
  (await certify(benchmarkOf(rows, mapping), { protocol: 'v1', ...options })).certification;

describe('protocol v1', () => {
  it('samples the rows that Python 3.11 does, with and without strata', async () => {
    const rows = noiseRows(seeded(1), 100).map((row, i) => ({ ...row, kind: i < 25 ? 'a' : 'b' }));
    const plain = await certified(rows, { sample: 10 });
    expect([plain.split.rows, plain.source]).toEqual([
      [2, 23, 28, 48, 55, 58, 59, 70, 85, 95],
      { n: 10, sampledFrom: 100, dropped: [] },
    ]);
    // 2.5 rounds to 2 and 7.5 to 8.
    expect((await certified(rows, { sample: 10 }, { stratumKey: 'kind' })).split.rows).toEqual([
      14, 17, 27, 28, 48, 53, 64, 73, 80, 84,
    ]);
  });

  it('balances negation by dropping from the more negated side only', async () => {
    const random = seeded(1);
    const rows = times(100, (i) => ({
      right: sentence(random) + (i < 30 ? ' not' : ''),
      wrong: sentence(random) + (i >= 90 ? ' never' : ''),
    }));
    const { split, negation, rounds } = await certified(rows, { balance: 'negation' });
    expect([split.n, negation, rounds]).toEqual([80, { p: 1, rightMore: 10, wrongMore: 10 }, []]);
    expect(split.rows.filter((row) => row >= 30)).toHaveLength(70);
    expect((await certified(rows, { balance: 'negation', seed: 1 })).split.rows).not.toEqual(split.rows);
  });

  it('measures the floor on the source of a subset, and refuses rows from elsewhere', async () => {
    const rows = noiseRows(seeded(1), 1400);
    const result = await certified(rows, { filter: false, subset: benchmarkOf(rows.slice(710)) });
    expect(result).toMatchObject({
      status: 'NOT_CERTIFIABLE',
      reasons: ['kept_below_floor'],
      floor: 700,
      source: { n: 1400 },
    });
    expect(result.split.rows).toEqual(times(690, (i) => 710 + i));
    const stranger = benchmarkOf([...rows.slice(0, 9), { text: 'new', label: 1 }]);
    await expect(certified(rows, { filter: false, subset: stranger })).rejects.toThrow(
      /row 10: This row is not in/,
    );
  });

  it('warns when only the gate that splits pairs fails', async () => {
    const random = seeded(1);
    const rows = times(330, () => {
      const stem = sentence(random, 12);
      return { right: `${stem} ${sentence(random, 1)}`, wrong: `${stem} ${sentence(random, 1)}` };
    });
    const result = await certified(rows, { filter: false });
    expect([result.status, result.reasons]).toEqual(['NOT_CERTIFIED', ['in_family_unpaired']]);
    expect(codesOf(result)).toContain('unpaired_gate_splits_pairs');
  });

  it('does not pass a family with nothing to score', async () => {
    const { tests, gates } = await certified(times(8, () => ({ right: 'same', wrong: 'same' })));
    expect([tests.in_family_paired.verdict, gates.in_family_paired]).toEqual(['NOT_SCORABLE', false]);
  });

  it('refuses what it cannot honour', async () => {
    const rows = noiseRows(seeded(1), 30);
    await expect(certified(noiseRows(seeded(1), 30, 3))).rejects.toThrow(
      /two classes.*`protocol: "propensity"`/,
    );
    await expect(certified(rows, { tolerance: 0.6 })).rejects.toThrow(/does not take `tolerance`/);
    await expect(certified(rows, { balance: 'negation' })).rejects.toThrow(/takes pairs/);
    await expect(certified(rows, { nPerm: 1e9 })).rejects.toThrow(/`nPerm`.*limit/);
  });
});
