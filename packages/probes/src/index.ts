export { extractFeatures, scoreItems, type TextRow } from './features/extract.js';
export type { FeatureSink, ItemFeatures } from './features/feature-sink.js';
export { aStar } from './permutation-test.js';
export { readsAsEnglish } from './probes/english.js';
export { probeNamed, PROBES } from './probes/index.js';
export { type Dialect, lengthOf, Passage, PUBLISHED, UNICODE } from './probes/passage.js';
export { isFitted } from './probes/probe.js';
export type { FittedProbe, FixedProbe, Model, Probe, Setting } from './probes/probe.js';
export { type ProbeTest, testProbes, type TestProbesOptions } from './test-probes.js';
