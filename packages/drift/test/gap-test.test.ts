import { describe, expect, it } from 'vitest';
import { recomputeRelease, tableOf } from '../src/index.js';
import { analyze, cell } from './observations.js';

const pairs = (id, rows) =>
  rows.map(([gap, similarity]) => ({
    intent_id: id,
    engine: 'e',
    gap_days: gap,
    across_wave_sim_text: similarity,
  }));
const gapOf = (rows) => recomputeRelease({ gapPairs: tableOf(rows) }).result.gap;

describe('the gap test', () => {
  it('gives five different medians on a file made to show it', () => {
    const gap = gapOf(
      pairs('q', [
        [7, 0.5],
        [7, 0.9],
        [14, 0.1],
        [7, 0.2],
        [21, 0.45],
        [7, 0.6],
      ]),
    );
    expect(gap?.tieBreaks).toEqual({
      first: -0.05,
      last: -0.15,
      mostSimilar: -0.45,
      leastSimilar: 0.25,
      mean: -0.1,
    });
    expect(gap).toMatchObject({
      cells: 1,
      median: -0.05,
      negative: 1,
      positive: 0,
      range: { low: -0.45, high: 0.25 },
    });
    expect(gap?.tieBreakSigns.leastSimilar).toMatchObject({ negative: 0, positive: 1 });
  });

  it('breaks a tie on the longest gap in the same way', () => {
    const gap = gapOf(
      pairs('q', [
        [1, 0.5],
        [9, 0.4],
        [9, 0.1],
      ]),
    );
    expect(gap?.tieBreaks).toEqual({
      first: -0.1,
      last: -0.4,
      mostSimilar: -0.1,
      leastSimilar: -0.4,
      mean: -0.25,
    });
  });

  it('drops cells with one row or one gap, and leaves zeros out of the sign test', () => {
    const gap = gapOf([
      ...pairs('one row', [[7, 0.5]]),
      ...pairs('one gap', [
        [7, 0.5],
        [7, 0.1],
      ]),
      ...pairs('level', [
        [7, 0.30001],
        [9, 0.30004],
      ]),
      ...[...'abcdef'].flatMap((id) =>
        pairs(id, [
          [7, 0.5],
          [9, 0.3],
        ]),
      ),
    ]);
    expect(gap).toMatchObject({ cells: 7, droppedCells: 2, negative: 6, positive: 0, median: -0.2 });
    expect(gap?.signP).toBeCloseTo(2 / 64, 12);
  });

  it('has a row for each pair of waves, by earlier and then later wave', async () => {
    const waves = { '2025-01-15': ['aaa ccc ddd'], '2025-01-01': ['aaa bbb'], '2025-01-08': ['aaa bbb ccc'] };
    const { result, gapPairs } = await analyze(cell('q', waves));
    expect(gapPairs.map(({ dateA, gapDays, similarity }) => [dateA, gapDays, similarity])).toEqual([
      ['2025-01-01', 7, 0.6667],
      ['2025-01-01', 14, 0.25],
      ['2025-01-08', 7, 0.5],
    ]);
    expect(result.gap).toMatchObject({ median: -0.4167, tieBreaks: { last: -0.25 } });
  });

  it('is null without dates', async () => {
    const { result } = await analyze(cell('q', { a: ['aaa'], b: ['aaa'], c: ['bbb'] }));
    expect([result.gap, result.leftOut?.unusableGapPairs]).toEqual([null, 3]);
  });
});
