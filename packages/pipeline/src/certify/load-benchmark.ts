import { type Benchmark, type Mapping, mappingSchema, readBenchmark } from '@floor/certify';
import { type FileTable, type InputFile, readTable } from '@floor/io';

export interface ReadingOptions extends Mapping {
  /** False if the file has no header row. */
  header?: boolean;
}

export interface Loaded {
  table: FileTable;
  labels: FileTable | undefined;
  benchmark: Benchmark;
}

export async function loadBenchmark(
  file: InputFile,
  labelsFile: InputFile | undefined,
  options: ReadingOptions,
): Promise<Loaded> {
  const table = await readTable(file, { header: options.header });
  const labels = labelsFile && (await readTable(labelsFile, { header: false }));
  const mapping = Object.fromEntries(
    Object.entries(options).filter(([key]) => Object.hasOwn(mappingSchema.shape, key)),
  );
  const benchmark = readBenchmark(table, mapping, labels);
  const warnings = [...table.warnings, ...(labels?.warnings ?? []), ...benchmark.warnings];
  return { table, labels, benchmark: { ...benchmark, warnings } };
}
