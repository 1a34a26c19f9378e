/** Groups values by a key, with the groups in order of first appearance. Node 20 has no `Map.groupBy`. @internal */
export function groupBy<Value, Key>(
  values: Iterable<Value>,
  keyOf: (value: Value, index: number) => Key,
): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  let index = 0;
  for (const value of values) {
    const key = keyOf(value, index++);
    const group = groups.get(key);
    if (group) group.push(value);
    else groups.set(key, [value]);
  }
  return groups;
}

/** The sum of a figure over some values, taken in order. @internal */
export function sumOf<Value>(values: Iterable<Value>, figureOf: (value: Value) => number): number {
  let total = 0;
  for (const value of values) total += figureOf(value);
  return total;
}

/** How many values have each key, in order of first appearance. @internal */
export function countBy<Value, Key>(values: Iterable<Value>, keyOf: (value: Value) => Key): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const value of values) {
    const key = keyOf(value);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

/** The different values that some records have for a key, in order of first appearance. @internal */
export const distinct = <Value, Key extends keyof Value>(
  records: readonly Value[],
  key: Key,
): Value[Key][] => [...new Set(records.map((record) => record[key]))];

/** The first value with each key, in order. @internal */
export const firstOfEach = <Value>(values: Iterable<Value>, keyOf: (value: Value) => unknown): Value[] =>
  [...groupBy(values, keyOf).values()].map(([first]) => first!);

/** The value that occurs most often, and of equals the first. @internal */
export const commonest = <Value>(values: Iterable<Value>): Value | undefined =>
  [...countBy(values, (value) => value)].sort((a, b) => b[1] - a[1])[0]?.[0];
