import { labelledItems, type Learner } from './learner.js';
import { lengthsOf, rarities } from './linear.js';
import { countFeatures, frequencies } from './sets.js';

/** Terms that more items have say little about similarity, and would cost most of the time. */
const MOST_SHARING = 100;

/** A vote of the items learned from, each weighed by the square of its cosine (Nadaraya and Watson's estimator, 1964). */
export const NEIGHBOURS: Learner<'terms'> = {
  name: 'neighbours',
  description: 'the answers of the most alike texts, by their rarer words',
  reads: ['terms'],
  run(rows, fits) {
    const { terms, classCount } = rows;
    const { starts, features } = terms;
    const weights = rarities(frequencies(terms), starts.length - 1);
    const lengths = lengthsOf(terms, weights);
    return fits.map(({ learn, score }) => {
      const training = labelledItems(rows, learn);
      const { labels } = training;
      const counts = countFeatures(terms, training).map((count) => (count > MOST_SHARING ? 0 : count));
      const firsts = new Uint32Array(counts.length + 1);
      for (let term = 0; term < counts.length; term++) firsts[term + 1] = firsts[term]! + counts[term]!;
      const holders = new Uint32Array(firsts[counts.length]!);
      const shares = new Float64Array(classCount || 2);
      const scales = new Float32Array(labels.length);
      training.items.forEach((item, slot) => {
        shares[labels[slot]!]! += 1 / labels.length;
        scales[slot] = 1 / Math.max(1, lengths[item]!);
        for (let at = starts[item]!; at < starts[item + 1]!; at++) {
          const term = features[at]!;
          if (counts[term]! > 0) holders[firsts[term]! + --counts[term]!] = slot;
        }
      });

      const { items } = labelledItems(rows, score);
      const scores = new Float32Array(items.length * Math.max(1, classCount));
      const [products, met] = [new Float32Array(labels.length), new Uint32Array(labels.length + 1)];
      const votes = new Float64Array(shares.length);
      items.forEach((item, i) => {
        let metCount = 0;
        for (let at = starts[item]!; at < starts[item + 1]!; at++) {
          const term = features[at]!;
          const product = weights[term]! * weights[term]!;
          for (let held = firsts[term]!, end = firsts[term + 1]!; held < end; held++) {
            const slot = holders[held]!;
            met[metCount] = slot;
            metCount += Number(products[slot] === 0);
            products[slot]! += product;
          }
        }
        let total = 0;
        votes.fill(0);
        for (let each = 0; each < metCount; each++) {
          const slot = met[each]!;
          const cosine = (products[slot]! * scales[slot]!) / lengths[item]!;
          votes[labels[slot]!]! += cosine * cosine;
          total += cosine * cosine;
          products[slot] = 0;
        }
        for (let tested = classCount > 0 ? 0 : 1; tested < votes.length; tested++)
          scores[classCount > 0 ? i * classCount + tested : i] =
            (votes[tested]! - total * shares[tested]!) / (1 + total);
      });
      return scores;
    });
  },
};
