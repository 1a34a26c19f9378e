import { log } from '@floor/stats';
import type { ItemFeatures } from '../features/feature-sink.js';
import type { Learner } from './learner.js';
import { regress, type SparseRows } from './regression.js';
import { frequencies, logOf } from './sets.js';

/** Every item has this value in column 0, which serves as the intercept. */
const CONSTANT = 0.5;

/** Each feature's inverse document frequency (Spärck Jones, 1972), smoothed. */
export function rarities(counts: Uint32Array, itemCount: number): Float32Array {
  const whole = 1 + log(1 + itemCount);
  const weights = new Float32Array(counts.length);
  for (let feature = 0; feature < counts.length; feature++)
    weights[feature] = whole - logOf(1 + Math.min(counts[feature]!, itemCount));
  return weights;
}

/** Each item's length, as the root of the summed squares of its features' weights. */
export function lengthsOf({ starts, features }: ItemFeatures, weights: Float32Array): Float32Array {
  const lengths = new Float32Array(starts.length - 1);
  for (let item = 0; item < lengths.length; item++) {
    let squares = 0;
    for (let at = starts[item]!; at < starts[item + 1]!; at++)
      squares += weights[features[at]!]! * weights[features[at]!]!;
    lengths[item] = Math.sqrt(squares);
  }
  return lengths;
}

/** Rows with each feature's weight, or 1, over the row's length, or 1, in the columns from `offset` on. */
function weighted(
  sets: ItemFeatures,
  offset: number,
  weights?: Float32Array,
  lengths?: Float32Array,
): SparseRows {
  const { starts, features } = sets;
  return {
    sizeOf: (row) => starts[row + 1]! - starts[row]!,
    write(row, to, columns, values) {
      const scale = 1 / Math.max(1, lengths?.[row] ?? 1);
      for (let at = starts[row]!, end = starts[row + 1]!; at < end; at++) {
        columns[to++] = offset + features[at]!;
        values[to++] = weights ? scale * weights[features[at]!]! : scale;
      }
    },
  };
}

/** A constant, and then these blocks of columns. */
export function sideBySide(...blocks: SparseRows[]): SparseRows {
  return {
    sizeOf: (row) => blocks.reduce((size, block) => size + block.sizeOf(row), 1),
    write(row, at, columns, values) {
      columns[at++] = 0;
      values[at++] = CONSTANT;
      for (const block of blocks) {
        block.write(row, at, columns, values);
        at += 2 * block.sizeOf(row);
      }
    },
  };
}

function tfIdf(terms: ItemFeatures): SparseRows {
  const weights = rarities(frequencies(terms), terms.starts.length - 1);
  return weighted(terms, 1, weights, lengthsOf(terms, weights));
}

export const LINEAR: Learner<'terms' | 'spellings'> = {
  name: 'linear',
  description: 'logistic regression on TF-IDF words, word pairs and pieces of words',
  reads: ['terms', 'spellings'],
  run(rows, fits, kernel) {
    const { ofItems, pieces } = rows.spellings;
    const weights = rarities(frequencies(pieces, frequencies(ofItems)), ofItems.starts.length - 1);
    const lengths = lengthsOf(ofItems, lengthsOf(pieces, weights));
    const plainColumns = 1 + rows.terms.featureCount;
    const items = sideBySide(tfIdf(rows.terms), weighted(ofItems, plainColumns, undefined, lengths));
    const parts = weighted(pieces, 0, weights);
    const compound = { columns: ofItems.featureCount, parts, partCount: pieces.featureCount };
    return regress(kernel, rows, { items, plainColumns, compound, penalty: 1, iterations: 16 }, fits);
  },
};

/** Under a strong penalty a regression is nearly a sum of similarities; a weak one makes this a reader of its own. */
export const WORD_LINEAR: Learner<'terms'> = {
  name: 'word_linear',
  description: 'logistic regression on TF-IDF words and word pairs, with a weak penalty',
  reads: ['terms'],
  run(rows, fits, kernel) {
    const [items, plainColumns] = [sideBySide(tfIdf(rows.terms)), 1 + rows.terms.featureCount];
    return regress(kernel, rows, { items, plainColumns, penalty: 0.2, iterations: 16 }, fits);
  },
};
