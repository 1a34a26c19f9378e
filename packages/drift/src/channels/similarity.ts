import type { FactChange } from '../findings.js';
import type { Pairs } from '../floor-test/pairs.js';
import type { Wave } from '../read/cells.js';
import { PackedSet } from '../similarity/packed-set.js';
import { collectWords } from '../similarity/words.js';

/** Two waves of one cell, as one channel sees them. */
export interface Comparison {
  pairs: Pairs;
  /** True where the channel finds nothing to compare, so that agreement shows nothing. */
  empty?: boolean;
  describe?: () => FactChange[];
}

/** Compares waves of one cell. It is made anew for each cell, and reads each answer once. */
export type Similarity = (early: Wave, late: Wave) => Comparison;

/** Computes a value for each key at most once. */
export function once<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key)!;
  };
}

/** The words of each draw of a wave, for the waves of one cell. */
export function wordReader(stopwords: ReadonlySet<string>): (wave: Wave) => PackedSet[] {
  const places = new Map<string, number>();
  return once(({ draws }) =>
    draws.map(({ text }) => collectWords(text, stopwords, new PackedSet()).pack(places)),
  );
}
