export type { Benchmark, BenchmarkRow, Shape } from './benchmark.js';
export { type Mapping, mappingSchema } from './mapping.js';
