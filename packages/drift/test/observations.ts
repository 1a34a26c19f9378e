import { tableOf, testDrift } from '../src/index.js';

/** The rows of one cell, from the answers of each wave. A wave that is named by a date gets it as its time. */
export function cell(id, waves, extra = {}) {
  return Object.entries(waves).flatMap(([wave, texts]) =>
    texts.map((text, draw) => ({
      question_id: id,
      engine: 'e',
      wave,
      draw,
      text,
      ...(/^\d{4}-/.test(wave) && { timestamp: `${wave}T12:00:00Z` }),
      ...extra,
    })),
  );
}

export const analyze = (rows, options = {}) => testDrift(tableOf(rows), { stopwords: [], ...options });
export const run = async (rows, options = {}) => (await analyze(rows, options)).result;
export const codes = (result) => result.warnings.map(({ code }) => code);

/** Answers that each hold about 70% of the same twenty words. */
export const answers = (stem, draws, random) =>
  Array.from({ length: draws }, () =>
    Array.from({ length: 20 }, (_, word) => (random.next() < 0.7 ? `${stem}${word}` : '')).join(' '),
  );

/** Two waves, with the first `changed` cells wholly rewritten. */
export const capture = ({ cells, draws, changed = 0 }, random) =>
  Array.from({ length: cells }, (_, index) =>
    cell(`q${String(index).padStart(3, '0')}`, {
      before: answers('old', draws, random),
      after: answers(index < changed ? 'new' : 'old', draws, random),
    }),
  ).flat();
