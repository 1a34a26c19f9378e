import type { Wave } from '../read/cells.js';
import { PackedSet } from '../similarity/packed-set.js';
import { collectWords } from '../similarity/words.js';
import { once } from './similarity.js';

/** The words of each draw of a wave, for the waves of one cell. */
export function wordReader(stopwords: ReadonlySet<string>): (wave: Wave) => PackedSet[] {
  const places = new Map<string, number>();
  return once(({ draws }) =>
    draws.map(({ text }) => collectWords(text, stopwords, new PackedSet()).pack(places)),
  );
}
