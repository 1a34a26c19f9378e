import { tableOf } from '@floor/core';
import { readBenchmark } from '../src/index.js';

const COMMON = 'the a of and to in is it that was for on with as at'.split(' ');
const SYLLABLES = 'ba ce di fo gu ha je ki lo mu ne pi ro su ta ve'.split(' ');

/** English function words between invented ones. */
export const sentence = (random, words = 5 + random.below(5)) =>
  Array.from({ length: words }, (_, i) =>
    i % 2
      ? COMMON[random.below(COMMON.length)]
      : SYLLABLES[random.below(16)] + SYLLABLES[random.below(16)] + SYLLABLES[random.below(4)],
  ).join(' ');

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const noiseRows = (random, count, classes = 2) =>
  times(count, () => ({ text: sentence(random), label: random.below(classes) }));

export const noiseQuestions = (random, count, options = 4) =>
  times(count, () => ({
    question: `${sentence(random)}?`,
    choices: times(options, () => sentence(random, 3 + random.below(3))),
    answer: 'ABCDEF'[random.below(options)],
  }));

/** Adds a word to this share of the rows with label 1. */
export const planted = (rows, random, share) =>
  rows.map((row) =>
    row.label === 1 && random.next() < share ? { ...row, text: `${row.text} zorblat` } : row,
  );

export const benchmarkOf = (rows, mapping = {}) => readBenchmark(tableOf(rows), mapping);

export const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
