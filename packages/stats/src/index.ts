export { binomialMasses, signTest } from './binomial.js';
export { correlation, mean, median, quantileOfSorted, sum, variance } from './describe.js';
export { exp, log } from './elementary.js';
export * from './estimates/index.js';
export { type Estimate, type Interval, percentileInterval, wilsonInterval } from './interval.js';
export { benjaminiHochberg, holm } from './multiple-testing.js';
export { normalCdf, normalQuantile } from './normal.js';
export { normalDraw, type Random, seeded, shuffle } from './random.js';
export { auroc, rankCorrelation, ranks } from './ranks.js';
