export { binomialMasses, signTest } from './binomial.js';
export { clearsBar, type Evidence } from './clears-bar.js';
export { correlation, mean, median, quantileOfSorted, sum, variance } from './describe.js';
export { exp, log } from './elementary.js';
export * from './estimates/index.js';
export {
  type Estimate,
  estimateOf,
  type Interval,
  mapEstimate,
  percentileInterval,
  wilsonInterval,
} from './interval.js';
export { cohenKappa } from './kappa.js';
export { benjaminiHochberg, holm } from './multiple-testing.js';
export { normalCdf, normalQuantile } from './normal.js';
export { PythonRandom } from './python-random.js';
export { normalDraw, type Random, seeded, shuffle } from './random.js';
export { auroc, kendallTau, rankCorrelation, ranks } from './ranks.js';
export { cronbachAlpha } from './reliability.js';
export { studentCdf, studentQuantile } from './student.js';
export { type NullTest, westfallYoung, type WestfallYoungOptions } from './westfall-young.js';
