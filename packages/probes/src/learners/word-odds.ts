import { log } from '@floor/stats';
import { toMatrix } from '../features/feature-matrix.js';
import { ABSENT, sumWeights } from '../kernel/fit.js';
import { StoredMatrix } from '../kernel/stored-matrix.js';
import { labelledItems, type Learner, oneAgainstRest } from './learner.js';

/** Laplace's smoothing, of the terms that training has seen. */
const LAPLACE = { stride: 1, least: 1 };

/** Multinomial, on presence. It learns from fewer rows than a regression (Ng and Jordan, 2002). */
export const WORD_ODDS: Learner<'terms'> = {
  name: 'word_odds',
  description: 'Naive Bayes on words and word pairs',
  reads: ['terms'],
  run(rows, fits, kernel) {
    const base = kernel.top;
    const { starts } = rows.terms;
    const matrix = new StoredMatrix(kernel, toMatrix(rows.terms));
    const scores = fits.map(({ learn, score }) => {
      const training = labelledItems(rows, learn);
      const { items } = labelledItems(rows, score);
      return oneAgainstRest(rows, items.length, (tested) => {
        // The scored items are fold 0, and the training items fold 1.
        const cells = new Uint8Array(matrix.itemCount).fill(ABSENT);
        for (const item of items) cells[item] = 0;
        const masses = [1, 1];
        training.items.forEach((item, i) => {
          const label = Number(training.labels[i] === tested);
          cells[item] = 2 + label;
          masses[label]! += starts[item + 1]! - starts[item]!;
        });
        const { sums, vocabulary } = sumWeights(kernel, matrix, LAPLACE, cells);
        const shift = log((masses[0]! + vocabulary[0]!) / (masses[1]! + vocabulary[0]!));
        return Float32Array.from(items, (item) => sums[2 * item]! + shift * sums[2 * item + 1]!);
      });
    });
    kernel.top = base;
    return scores;
  },
};
