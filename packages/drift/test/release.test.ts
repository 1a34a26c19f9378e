import { describe, expect, it } from 'vitest';
import { recomputeRelease, releaseTables, tableOf } from '../src/index.js';
import { analyze, cell, codes } from './observations.js';

const row = (id, floor, drift, moved) => ({
  intent_id: id,
  engine: 'e',
  draws_early: '2',
  draws_late: '2',
  within_pairs: '2',
  between_pairs: '4',
  noise_sim_text: floor,
  drift_sim_text: drift,
  text_moved_beyond_noise: moved,
});
const read = (...rows) => recomputeRelease({ cells: tableOf(rows) }).result;

describe('a cells table', () => {
  it('leaves a missing floor empty', async () => {
    const { cells } = releaseTables(
      await analyze(cell('q', { '2025-01-01': ['aaa bbb'], '2025-01-03': ['aaa ccc'] })),
    );
    expect(cells.rows[0].join()).toBe(
      'q,e,2025-01-01,2025-01-03,2025-01-01,2025-01-03,2,1,1,0,1,,0.3333,,,,',
    );
  });

  it('gives counts from its moved column, and no test', () => {
    const result = read(
      row('a', '0.5000', '0.5000', '1'),
      row('b', '0.5', '0.6', '0.0'),
      row('c', '', '0.1', ''),
    );
    expect(result).toMatchObject({
      verdict: 'UNTESTABLE',
      cells: 3,
      cellsWithFloor: 2,
      moved: 1,
      medianDelta: 0.05,
    });
    expect(result).toMatchObject({ p: null, sizeP: null, expectedMoved: null, confirmed: null });
    expect(codes(result)).toEqual(['no_floor']);
  });

  it('warns when that column contradicts the similarities', () => {
    expect(codes(read(row('a', '0.2', '0.9', '1')))).toEqual(['moved_contradicts_similarities']);
  });

  it.each([
    [[row('a', '1.5', '0.5', '1')], /row 1, column "noise_sim_text".*from 0 to 1/],
    [[row('a', '', '0.5', '0')], /"noise_sim_text": The value is missing/],
    [[row('a', '0.5', '0.5', 'maybe')], /1, 0 or nothing/],
    [[row('a', '0.5', '0.5', '0'), row('a', '0.5', '0.5', '0')], /row 2.*already/],
    [[{ intent_id: 'a', noise_sim_text: 1 }], /no column "engine"/],
  ])('refuses bad rows (%#)', (rows, message) => expect(() => read(...rows)).toThrow(message));
});
