import { readingOptions } from '@floor/certify';
import { option } from '@floor/core';

export const BENCHMARK_INPUT = {
  name: 'file',
  help: "a data set's folder, or a file: CSV, TSV, JSON, JSON Lines, Parquet, Arrow or xlsx; - reads stdin",
};

/** How a table is read as a benchmark. */
export const benchmarkOptions = {
  ...readingOptions,
  labelsFile: option.input('a second file with one label or answer per row'),
  header: option.switch('the file has no header; its columns are 1, 2, …', { onByDefault: true }),
};

export const trainOptions = {
  train: option.inputs('a training split, for readers to learn from'),
  readerScores: option.inputs('a reader of your own, as scores by row, which joins the mix'),
};
