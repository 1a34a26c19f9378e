import { log, sum } from '@floor/stats';
import { isOfClass } from '../design.js';
import { labelledItems, type LabelledItems, type Learner, oneAgainstRest, type Style } from './learner.js';
import { countFeatures, logOf } from './sets.js';
import { BINS } from './style.js';

/** A mark counts if its deviance from chance is this large, which is a z of 4.4. */
const LEAST_DEVIANCE = 19;
/** Each mark is also credited with this many items at chance, so that one with no counter-example has finite odds. */
const PRIOR_ITEMS = 2;

/** The log odds ratio of a mark that `count` items have, `hits` of them of the class; 0 if that could be chance. */
function weigher(total: number, inClass: number): (hits: number, count: number) => number {
  const share = inClass / total;
  const term = (n: number): number => (n > 0 ? n * logOf(n) : 0);
  const spread = (hits: number, count: number): number => term(hits) + term(count - hits) - term(count);
  const whole = spread(inClass, total);
  return (hits, count) => {
    const gap = hits - share * count;
    // Pearson's statistic is cheap, and never under half the deviance.
    if (2 * gap * gap <= LEAST_DEVIANCE * share * (1 - share) * count * (1 - count / total)) return 0;
    if (2 * (spread(hits, count) + spread(inClass - hits, total - count) - whole) < LEAST_DEVIANCE) return 0;
    const odds = (hits + PRIOR_ITEMS * share) / (count - hits + PRIOR_ITEMS * (1 - share));
    return log((odds * (1 - share)) / share);
  };
}

/** For each measure, how many items lie in each bin or a lower one. */
function countUpTo({ width, bins }: Style, { items, labels }: LabelledItems, tested?: number): Uint32Array {
  const counts = new Uint32Array(width * BINS);
  for (let i = 0; i < items.length; i++) {
    if (tested !== undefined && labels[i] !== tested) continue;
    for (let measure = 0, at = items[i]! * width; measure < width; measure++)
      counts[measure * BINS + bins[at++]!]!++;
  }
  for (let at = 0; at < counts.length; at++) if (at % BINS > 0) counts[at]! += counts[at - 1]!;
  return counts;
}

/** Each bin's weight: that of the strongest tail of its measure that holds it. */
function tailWeights(all: Uint32Array, hits: Uint32Array, weigh: ReturnType<typeof weigher>): Float32Array {
  const weights = new Float32Array(all.length);
  for (let first = 0; first < all.length; first += BINS) {
    const last = first + BINS - 1;
    const offer = (weight: number, from: number, to: number): void => {
      for (let at = from; weight !== 0 && at <= to; at++)
        if (Math.abs(weight) > Math.abs(weights[at]!)) weights[at] = weight;
    };
    for (let cut = first; cut < last; cut++) {
      // Only the smaller side of a cut is a mark. The other is the lack of it.
      if (2 * all[cut]! <= all[last]!) offer(weigh(hits[cut]!, all[cut]!), first, cut);
      else offer(weigh(hits[last]! - hits[cut]!, all[last]! - all[cut]!), cut + 1, last);
    }
  }
  return weights;
}

/**
 * Yarowsky's (1994) decision list: an item is scored by its one strongest mark for the class, and its one strongest
 * against. A sum would lose a rare, decisive mark in the noise of the hundreds that tell nothing.
 */
export const MARKS: Learner<'terms' | 'style'> = {
  name: 'marks',
  description: 'the strongest telling word, word pair or extreme of style',
  reads: ['terms', 'style'],
  isRelativeToPrior: true,
  run: (rows, fits) =>
    fits.map(({ learn, score }) => {
      const { terms, style } = rows;
      const { width, bins } = style;
      const training = labelledItems(rows, learn);
      const [withTerm, upToBin] = [countFeatures(terms, training), countUpTo(style, training)];
      const { items } = labelledItems(rows, score);
      return oneAgainstRest(rows, items.length, (tested) => {
        const weigh = weigher(training.items.length, sum(isOfClass(training.labels, tested)));
        const hits = countFeatures(terms, training, tested);
        const ofTerm = new Float32Array(hits.length);
        for (let term = 0; term < hits.length; term++) ofTerm[term] = weigh(hits[term]!, withTerm[term]!);
        const ofBin = tailWeights(upToBin, countUpTo(style, training, tested), weigh);
        const scores = new Float32Array(items.length);
        for (let i = 0; i < items.length; i++) {
          let most = 0;
          let least = 0;
          for (let at = terms.starts[items[i]!]!, end = terms.starts[items[i]! + 1]!; at < end; at++) {
            const weight = ofTerm[terms.features[at]!]!;
            if (weight > most) most = weight;
            else if (weight < least) least = weight;
          }
          for (let measure = 0, at = items[i]! * width; measure < width; measure++) {
            const weight = ofBin[measure * BINS + bins[at++]!]!;
            if (weight > most) most = weight;
            else if (weight < least) least = weight;
          }
          scores[i] = most + least;
        }
        return scores;
      });
    }),
};
