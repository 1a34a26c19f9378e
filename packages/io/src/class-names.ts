import { isRecord, unlessThrown, valueAt } from '@floor/core';

/** The names of each ClassLabel column, from the `huggingface` entry of a Parquet or Arrow file's metadata. */
export function classNamesIn(metadata: string | undefined): Record<string, string[]> | undefined {
  const features = unlessThrown(() => valueAt(JSON.parse(metadata ?? '{}'), 'info.features'));
  const named = Object.entries(isRecord(features) ? features : {}).flatMap(([column, feature]) =>
    isRecord(feature) && feature._type === 'ClassLabel' && Array.isArray(feature.names)
      ? [[column, feature.names.map(String)] as const]
      : [],
  );
  return named.length > 0 ? Object.fromEntries(named) : undefined;
}
