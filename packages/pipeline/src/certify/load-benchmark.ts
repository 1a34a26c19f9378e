import { type Benchmark, type Mapping, mappingSchema, readBenchmark } from '@floor/certify';
import { countOf, pickOptions } from '@floor/core';
import { type FileTable, type InputFile, readTable } from '@floor/io';
import { placedInParts, readSplit, type SplitFile, type SplitTable } from '../dataset/index.js';

export interface ReadingOptions extends Mapping {
  /** False if the file has no header row. */
  header?: boolean;
  skipMedia?: boolean;
}

export interface Loaded {
  file: SplitFile;
  table: SplitTable;
  labels: FileTable | undefined;
  benchmark: Benchmark;
}

export async function loadBenchmark(
  file: SplitFile,
  labelsFile: InputFile | undefined,
  options: ReadingOptions,
  { namesClasses = true, read }: { namesClasses?: boolean; read?: SplitTable } = {},
): Promise<Loaded> {
  const table = read ?? (await readSplit(file, options));
  const labels = labelsFile && (await readTable(labelsFile, { header: false }));
  const mapping = pickOptions(mappingSchema.shape, options);
  let benchmark: Benchmark;
  try {
    benchmark = readBenchmark(namesClasses ? table : { ...table, classNames: undefined }, mapping, labels);
  } catch (error) {
    throw placedInParts(error, table);
  }
  const warnings = [...table.warnings, ...(labels?.warnings ?? []), ...benchmark.warnings];
  const { folder } = file;
  const described: Benchmark['described'] = folder
    ? [['split', `${folder.choice}, ${countOf(folder.parts.length, 'file')}`], ...benchmark.described]
    : benchmark.described;
  return { file, table, labels, benchmark: { ...benchmark, described, warnings } };
}
