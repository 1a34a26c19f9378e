// The learners that read pretrained vectors, and so know words that their training rows lack.
import { type LabelledRows, type Features, type Fit, labelledItems, type Learner } from './learner.js';
import { sideBySide } from './linear.js';
import { regress, type SparseRows } from './regression.js';
import { nearestVectors, UNIT } from './vectors.js';

const MOST_NEIGHBOURS = 100;

type Rows = LabelledRows & Pick<Features, 'vectors'>;

/** A fit without the rows of a large training split that were given no vector. */
function embeddedOnly({ vectors, itemStarts }: Rows, { learn, score }: Fit): Fit {
  return { learn: learn.filter((row) => vectors!.entryOf[itemStarts[row]!]! >= 0), score };
}

export const EMBEDDING_LINEAR: Learner<'vectors'> = {
  name: 'embedding_linear',
  description: 'logistic regression on pretrained vectors',
  reads: ['vectors'],
  run(rows, fits, kernel) {
    const { dimensions, values, entryOf } = rows.vectors!;
    const dense: SparseRows = {
      sizeOf: () => dimensions,
      write(item, to, columns, numbers) {
        for (let i = 0, at = entryOf[item]! * dimensions; i < dimensions; i++) {
          columns[to++] = 1 + i;
          numbers[to++] = values[at++]! / UNIT;
        }
      },
    };
    const regression = { items: sideBySide(dense), plainColumns: 1 + dimensions, penalty: 1, iterations: 16 };
    const embedded = fits.map((fit) => embeddedOnly(rows, fit));
    return regress(kernel, rows, regression, embedded);
  },
};

/** A vote of the √n nearest items, each weighed by how much nearer it is than the farthest of them (Dudani, 1976). */
export const EMBEDDING_NEIGHBOURS: Learner<'vectors'> = {
  name: 'embedding_neighbours',
  description: 'the answers of the nearest texts, by pretrained vectors',
  reads: ['vectors'],
  run: (rows, fits, kernel) =>
    fits.map((fit) => {
      const { classCount, vectors } = rows;
      const entriesOf = (items: Uint32Array): Uint32Array => items.map((item) => vectors!.entryOf[item]!);
      const { items: training, labels } = labelledItems(rows, embeddedOnly(rows, fit).learn);
      const queries = entriesOf(labelledItems(rows, fit.score).items);
      const most = Math.min(MOST_NEIGHBOURS, Math.ceil(Math.sqrt(training.length)));
      const search = { queries, candidates: entriesOf(training), most };
      const { count, places, cosines } = nearestVectors(kernel, vectors!, search);

      const shares = new Float64Array(classCount || 2);
      for (const label of labels) shares[label]! += 1 / labels.length;
      const scores = new Float32Array(queries.length * Math.max(1, classCount));
      const votes = new Float64Array(shares.length);
      for (let query = 0; query < queries.length && count > 0; query++) {
        const [nearest, farthest] = [query * count, (query + 1) * count - 1];
        const span = cosines[nearest]! - cosines[farthest]!;
        let total = 0;
        votes.fill(0);
        for (let at = nearest; at <= farthest; at++) {
          const weight = span > 0 ? (cosines[at]! - cosines[farthest]!) / span : 1;
          votes[labels[places[at]!]!]! += weight;
          total += weight;
        }
        for (let tested = classCount > 0 ? 0 : 1; tested < votes.length; tested++)
          scores[classCount > 0 ? query * classCount + tested : query] =
            votes[tested]! / total - shares[tested]!;
      }
      return scores;
    }),
};
