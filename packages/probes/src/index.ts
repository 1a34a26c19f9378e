export { Crew } from './crew/crew.js';
export { createWorker } from './crew/messages.js';
export { type Design, FOLD_COUNT, isOfClass, pick, range } from './design.js';
export { extractFeatures, scoreItems, type TextRow } from './features/extract.js';
export type { FeatureMatrix } from './features/feature-matrix.js';
export type { FeatureSink, ItemFeatures } from './features/feature-sink.js';
export { PairIds } from './features/pair-ids.js';
export { dealFolds } from './folds.js';
export type { Cell, Plan, Scorer } from './kernel/batch-scorer.js';
export {
  aStar,
  drawStatistics,
  type NullDraw,
  type Observation,
  observe,
  type ObservedCell,
} from './permutation-test.js';
export { readsAsEnglish } from './probes/english.js';
export { probeNamed, PROBES } from './probes/index.js';
export { type Dialect, lengthOf, Passage, PUBLISHED, UNICODE } from './probes/passage.js';
export type { FittedProbe, FixedProbe, Model, Probe, Setting } from './probes/probe.js';
export { type Reading, readTexts, scorerOf, scoresOf } from './readings.js';
export { evaluate, itemsOfRows, type LinearForm, rankingForm } from './statistic.js';
