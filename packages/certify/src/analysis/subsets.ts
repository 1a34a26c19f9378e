import type { Benchmark } from '../benchmark/benchmark.js';

const SUBSET_NAME =
  /^(?:sub_?(?:set|ject|task|category)|category|task|source|domain|topic|config|data_?set|lang(?:uage)?|genre|section|kind|type)(?:[\s_-]?name)?$/i;
const MOST_SUBSETS = 200;
const LEAST_MEAN_SIZE = 20;

/** The column within whose values a benchmark is tested too, with each row's value. */
export interface Subsets {
  column: string;
  values: readonly string[];
}

/** The strata, or else a column that sorts the rows into a few subsets: the first with a usual name, or else the first. */
export function subsetsOf({ mapping: { stratumKey }, rows, otherColumns }: Benchmark): Subsets | undefined {
  if (stratumKey !== undefined)
    return { column: stratumKey, values: rows.map(({ stratum = '' }) => stratum) };
  const most = Math.min(MOST_SUBSETS, rows.length / LEAST_MEAN_SIZE);
  const fitting = otherColumns.filter(({ values }) => {
    const { size } = new Set(values);
    return size > 1 && size <= most && values.every(({ length }) => length < 80);
  });
  const found = fitting.find(({ name }) => SUBSET_NAME.test(name)) ?? fitting[0];
  return found && { column: found.name, values: found.values };
}
