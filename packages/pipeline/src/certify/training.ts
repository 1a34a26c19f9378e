import { type Benchmark, trainingMapping } from '@floor/certify';
import { InputError, optionName } from '@floor/core';
import type { SplitFile } from '../dataset/index.js';
import { loadBenchmark, type ReadingOptions } from './load-benchmark.js';

/** Reads training files as the tested one was read. Rows that they lose are added to its warnings. */
export async function loadTraining(
  files: readonly SplitFile[] = [],
  tested: Benchmark,
  { header }: ReadingOptions,
): Promise<Benchmark[]> {
  const splits: Benchmark[] = [];
  for (const file of files) {
    const options = { ...trainingMapping(tested), header };
    const { table, benchmark } = await loadBenchmark(file, undefined, options).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      const message = `This training split cannot be read as ${tested.file} was: it needs the same columns, labels included.${file.folder ? ` To go on without it, give ${optionName('noTrain')}.` : ''}`;
      throw new InputError([{ code: error.faults[0]!.code, file: file.name, message }, ...error.faults]);
    });
    const losses = [...table.warnings, ...benchmark.warnings.filter(({ code }) => code === 'dropped_rows')];
    tested.warnings.push(
      ...losses.map((each) => ({ ...each, message: `In the training split ${table.file}: ${each.message}` })),
    );
    splits.push(benchmark);
  }
  return splits;
}
