export { bootstrapClusterMeans, bootstrapMeans, bootstrapMedians } from './bootstrap.js';
export { type MeanEstimate, meanEstimate } from './mean-estimate.js';
export { exactPermutationTest, signFlipTest } from './permutation.js';
export {
  type BoundedMean,
  boundedMean,
  type BoundedMeanOptions,
  boundedMeanTest,
  guardInterval,
} from './bounded-mean.js';
export { detectableDistance, powerOf, type Spread, spreadOf, tasksNeeded } from './power.js';
export type { BoundedSample, Samples } from './bounded-sample.js';
export { resampleStratum, type Stratum, STRATUM_COLUMNS, type StratumDraws } from './two-level-bootstrap.js';
