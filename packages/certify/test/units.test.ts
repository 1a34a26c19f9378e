import { seeded } from '@floor/stats';
import { describe, expect, it } from 'vitest';
import { labelNull } from '../src/analysis/label-null.js';
import { optionNull } from '../src/analysis/option-null.js';
import { findUnits } from '../src/analysis/units.js';
import { benchmarkOf, noiseRows, sentence, times } from './made-up.js';

const unitCount = (rows, mapping = {}) => new Set(findUnits(benchmarkOf(rows, mapping)).unitOf).size;

describe('units', () => {
  it('joins a row and its near copy', () => {
    const rows = noiseRows(seeded(1), 100).map((row, i) => ({ ...row, text: sentence(seeded(i), 12) }));
    expect(
      unitCount([...rows, ...rows.slice(0, 30).map((row) => ({ ...row, text: `Well, ${row.text}` }))]),
    ).toBe(100);
  });

  it('joins a row of short options and its copy with a word added to each', () => {
    const random = seeded(1);
    const rows = times(100, () => ({ choices: times(4, () => sentence(random, 1)), answer: 'A' }));
    const reworded = rows
      .slice(0, 30)
      .map((row) => ({ ...row, choices: row.choices.map((text) => `so ${text}`) }));
    expect(unitCount([...rows, ...reworded])).toBe(100);
  });

  it('does not join rows that only share a template', () => {
    const random = seeded(1);
    const preamble = 'Read the statement below with care, and then say whether it is true or false.';
    const rows = times(300, (i) => ({
      text: `${preamble} The city of Town${'abcdefghijklmnopqrst'[i % 20]}${'abcdefghijklmnopqrst'[Math.floor(i / 20)]} is in ${sentence(random, 1)}.`,
      label: random.below(2),
    }));
    expect(unitCount(rows)).toBe(300);
  });

  it('does not take a fixed set of options for copies', () => {
    const random = seeded(1);
    const rows = times(100, (i) => ({
      choices: i % 2 ? ['yes', 'no'] : ['true', 'false', 'unknown'],
      answer: 'AB'[random.below(2)],
    }));
    expect(unitCount(rows)).toBe(100);
  });

  it('never melts a chain of likenesses into one unit', () => {
    const random = seeded(1);
    const words = times(420, (i) => `${sentence(random, 1)}${'abcdefghij'[i % 10]}`);
    const rows = times(400, (i) => ({ text: words.slice(i, i + 15).join(' '), label: random.below(2) }));
    expect(unitCount(rows)).toBeGreaterThanOrEqual(20);
    expect(unitCount(rows)).toBeLessThan(100);
  });
});

function outcomes({ draw }, size) {
  const labels = new Uint8Array(size);
  return [...new Set(times(600, () => (draw(labels), labels.join(''))))].sort();
}

describe('the null', () => {
  const rowsOf = (labels, strata = '') =>
    [...labels].map((label, i) => ({ answer: Number(label), stratum: strata[i] }));

  it('moves single-label units as wholes, whatever their size', () => {
    const drawn = labelNull(rowsOf('111000'), [[0, 1, 2], [3], [4, 5]], seeded(1));
    expect(outcomes(drawn, 6)).toEqual(['000011', '000100', '111000']);
    expect(Math.exp(drawn.logArrangements)).toBeCloseTo(3, 9);
  });

  it('shuffles within mixed units, and exchanges those of equal size', () => {
    const drawn = labelNull(
      rowsOf('100110'),
      [
        [0, 1, 2],
        [3, 4, 5],
      ],
      seeded(1),
    );
    expect(outcomes(drawn, 6)).toHaveLength(2 * 3 * 3);
    expect(Math.exp(drawn.logArrangements)).toBeCloseTo(18, 9);
  });

  it('keeps labels within their stratum', () => {
    expect(outcomes(labelNull(rowsOf('1011', 'aabb'), [[0], [1], [2], [3]], seeded(1)), 4)).toEqual([
      '0111',
      '1011',
    ]);
  });

  it('moves the answers of twin rows to the same option, in whatever order they list them', () => {
    const rows = [
      { texts: ['red fox', 'old hen', 'big cow'], answer: 0 },
      { texts: ['old hen', 'big cow', 'red fox'], answer: 2 },
    ];
    expect(outcomes(optionNull(rows, [[0, 1]], Uint32Array.of(0, 3, 6), seeded(1)), 6)).toEqual([
      '001010',
      '010100',
      '100001',
    ]);
  });
});
