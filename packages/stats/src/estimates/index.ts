export { bootstrapClusterMeans, bootstrapMeans, bootstrapMedians } from './bootstrap.js';
export { type MeanEstimate, meanEstimate } from './mean-estimate.js';
export { exactPermutationTest, signFlipTest } from './permutation.js';
export { boundedMean, boundedMeanTest } from './bounded-mean.js';
export { correctedMean, type Correction } from './corrected-mean.js';
export { type BoundedMean, type BoundedMeanOptions, guardInterval } from './sample-mean.js';
export { detectableDistance, powerOf, type Spread, spreadOf, tasksNeeded } from './power.js';
export { type BoundedSample, type Labels, type Samples, widest } from './bounded-sample.js';
export { resampleStratum, type Stratum, STRATUM_COLUMNS, type StratumDraws } from './two-level-bootstrap.js';
