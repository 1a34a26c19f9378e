import { type Samples, strataOf } from './bounded-sample.js';
import { correctedMean } from './corrected-mean.js';
import { type BoundedMean, type BoundedMeanOptions, pValueOf, sampleMean } from './sample-mean.js';

const hasLabels = (samples: Samples): boolean => [samples].flat().some(({ labels }) => labels);

/**
 * The mean of bounded scores, or of their gain over a baseline, with an interval and a p-value from one test. Passes and
 * fails get the exact binomial or McNemar test. Graded scores get Student's, widened where the tasks are too few to rule
 * out rare total failures. It takes weights, clusters, strata and people's labels, and draws nothing.
 * @example
 * boundedMean({ values: [7, 8, 6, 9], baseline: [6, 8, 4, 7], range: { low: 1, high: 10 } }).value; // 1.25
 */
export function boundedMean(samples: Samples, options: BoundedMeanOptions = {}): BoundedMean {
  return hasLabels(samples) ? correctedMean(samples, options).mean : sampleMean(samples, options);
}

/** The p-value of `boundedMean` alone, which costs far less than its interval. @internal */
export function boundedMeanTest(samples: Samples, options: BoundedMeanOptions = {}): number {
  return hasLabels(samples) ? correctedMean(samples, options).mean.p : pValueOf(strataOf(samples), options);
}
