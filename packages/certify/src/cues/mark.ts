import { termFrom, TOKEN } from '@floor/probes/learners';

/** Something that an item has or lacks: a word, a pair of words, a mark, or the outcome of a simple rule. */
export interface Mark {
  /** The source items that have it, in order. */
  items: Uint32Array;
  /** Its view's index. */
  view: number;
}

/** A word, a punctuation mark, or two of them in a row, in lower case. */
export interface Phrase extends Mark {
  tokens: readonly string[];
  /** How often a word stands in a text, where the mark is that very count. */
  times?: number;
}

/** A simple rule on a fixed probe, such as "the longest option". */
export interface Rule extends Mark {
  probe: string;
  name: string;
  /** Whether it marks the high scores. */
  isHigh: boolean;
}

/** Where a phrase stands in a text, as ranges of UTF-16 units. */
export function rangesOf({ tokens }: Pick<Phrase, 'tokens'>, text: string): [start: number, end: number][] {
  const matches = [...text.matchAll(TOKEN)];
  return matches.flatMap(({ index }, at): [number, number][] => {
    if (!tokens.every((token, i) => termFrom(matches[at + i]?.[0] ?? '') === token)) return [];
    const last = matches[at + tokens.length - 1]!;
    return [[index, last.index + last[0].length]];
  });
}
