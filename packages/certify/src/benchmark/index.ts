export type { Benchmark, BenchmarkRow, Shape } from './benchmark.js';
export { hasOptions } from './recognise.js';
export { idsOf } from './ids.js';
export { type Mapping, mappingSchema, readingOptions } from './mapping.js';
export { readBenchmark } from './read.js';
export { labelStatus } from './class-names.js';
