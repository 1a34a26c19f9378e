export { bootstrapClusterMeans, bootstrapMeans } from './bootstrap.js';
export { type MeanEstimate, meanEstimate, stratifiedMeans } from './mean-estimate.js';
export { pairedScoreInterval } from './paired-score.js';
export { exactPermutationTest, signFlipTest } from './permutation.js';
