import {
  type CheckedOptions,
  checkOptions,
  isRecord,
  type OptionShape,
  pickOptions,
  type Records,
  type Table,
  tablesOf,
} from '@floor/core';
import type { Benchmark } from './benchmark/benchmark.js';
import { type Mapping, readingOptions } from './benchmark/mapping.js';
import { readBenchmark } from './benchmark/read.js';
import type { BenchmarkInput, TrainingInput } from './options.js';

const isBenchmark = (input: unknown): input is Benchmark =>
  isRecord(input) && ['shape', 'mapping', 'otherColumns'].every((key) => key in input);

export const benchmarkOf = (input: BenchmarkInput, mapping: Mapping): Benchmark =>
  isBenchmark(input) ? input : readBenchmark(input, mapping);

/** How to read a training split: as the tested one was read, but it needs no stratum and no id. @internal */
export function trainingMapping({ mapping }: Benchmark): Mapping {
  return { ...mapping, stratumKey: undefined, idKey: undefined };
}

export function trainingOf(tested: Benchmark, train: TrainingInput = []): Benchmark[] {
  const members: unknown[] = [train].flat();
  if (members.every(isBenchmark)) return members;
  const named = (table: Table): Table =>
    Array.isArray(train) && table.file === 'rows' ? { ...table, file: 'train' } : table;
  return tablesOf(train as Records).map((table) => readBenchmark(named(table), trainingMapping(tested)));
}

/** Checks a job's options, and reads its benchmark and training split if they come as records. `others` are its further inputs. */
export function readInputs<Shape extends OptionShape>(
  input: BenchmarkInput,
  given: Mapping & { train?: TrainingInput | undefined },
  shape: Shape,
  others: readonly string[],
): { benchmark: Benchmark; train: Benchmark[]; options: CheckedOptions<Shape> } {
  const reading = isBenchmark(input) ? [] : Object.keys(readingOptions);
  const { options, warnings } = checkOptions(shape, given, ['train', 'embed', ...others, ...reading]);
  const benchmark = benchmarkOf(input, pickOptions(readingOptions, given));
  return {
    benchmark: { ...benchmark, warnings: [...warnings, ...benchmark.warnings] },
    train: trainingOf(benchmark, given.train),
    options,
  };
}
