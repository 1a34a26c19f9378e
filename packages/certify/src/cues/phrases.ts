import { termFrom, TOKEN } from '@floor/probes/learners';
import type { Phrase } from './mark.js';

/** Where a phrase stands in a text, as ranges of UTF-16 units. */
export function rangesOf({ tokens }: Pick<Phrase, 'tokens'>, text: string): [start: number, end: number][] {
  const matches = [...text.matchAll(TOKEN)];
  return matches.flatMap(({ index }, at): [number, number][] => {
    if (!tokens.every((token, i) => termFrom(matches[at + i]?.[0] ?? '') === token)) return [];
    const last = matches[at + tokens.length - 1]!;
    return [[index, last.index + last[0].length]];
  });
}
