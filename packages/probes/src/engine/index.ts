// The workers and the permutation kernel, from which a test with a design or a null of its own is built.
export { dealFolds, type Design, FOLD_COUNT, isOfClass, pick, range } from '../design.js';
export type { FeatureMatrix } from '../features/feature-matrix.js';
export { PairIds } from '../features/pair-ids.js';
export type { Plan, Scorer, TestCell } from '../kernel/batch-scorer.js';
export { drawStatistics, observe } from '../permutation-test.js';
export type { NullDraw, Observation, ObservedCell } from '../permutation-test.js';
export { type ProbeReading, readTexts, scorerOf, scoresOf } from '../readings.js';
export { evaluate, itemsOfRows, type LinearForm, rankingForm } from '../statistic.js';
export { createWorker } from './messages.js';
export { WorkerPool } from './worker-pool.js';
