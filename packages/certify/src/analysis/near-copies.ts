import { sumOf } from '@floor/core';
import { PairIds } from '@floor/probes/engine';
import type { TokenRows } from '@floor/probes/learners';

/** Rows are compared only if they share a word or word pair that at most this many tested rows have. */
const RARE = 20;
/** What more than this share of the tested rows have is template. */
const TEMPLATE_SHARE = 0.02;
const FEWEST_SHARED_WORDS = 3;

/** Counts of words and of word pairs, in all and outside the template. */
const [WORDS, OWN_WORDS, OWN_PAIRS] = [0, 1, 2];

/**
 * By Dice's coefficient. A light rewording keeps three words in four, and half of what is not template. Where each of
 * many short options is edited, few word pairs survive, but nearly all the row's own words do. A short claim and its
 * false twin, a minimal pair, have only two own words in three in common.
 */
function areAlike(shared: Uint32Array, sizes: Uint32Array, takesMinimalPairs: boolean): boolean {
  const dice = (...kinds: number[]): number =>
    (2 * sumOf(kinds, (kind) => shared[kind]!)) / kinds.reduce((total, kind) => total + sizes[kind]!, 1e-9);
  if (takesMinimalPairs && shared[OWN_WORDS]! >= 2 && dice(WORDS) >= 0.745 && dice(OWN_WORDS) >= 0.66)
    return true;
  if (shared[WORDS]! < FEWEST_SHARED_WORDS || dice(WORDS) < 0.6) return false;
  return (
    (dice(WORDS) >= 0.745 && dice(OWN_WORDS, OWN_PAIRS) >= 0.45) ||
    (shared[OWN_WORDS]! >= FEWEST_SHARED_WORDS && dice(OWN_WORDS) >= 0.8)
  );
}

/**
 * Calls back with each tested row and later row that are near copies, and how many features they share. The later rows
 * are the tested ones, or the training rows that follow them. Only the tested rows are indexed, by their rare features.
 */
export function forNearCopies(
  { tokens, textStarts }: TokenRows,
  search: { testedCount: number; among: 'tested' | 'training'; takesMinimalPairs?: boolean },
  found: (tested: number, other: number, shared: number) => void,
): void {
  const { testedCount, among, takesMinimalPairs = false } = search;
  const { starts, types, termOf, termCount, isWord } = tokens;
  const rowCount = textStarts.length - 1;
  const pairs = new PairIds();
  const features: number[] = [];
  /** Appends a row's words and pairs to `features`. A pair that no tested row has is −1. */
  const read = (row: number): void => {
    for (let text = textStarts[row]!, end = textStarts[row + 1]!; text <= end; text++) {
      const own = text < end ? text : textStarts[rowCount]! + row;
      for (let at = starts[own]!, previous = -1; at < starts[own + 1]!; at++) {
        if (!isWord[types[at]!]) continue;
        const term = termOf[types[at]!]!;
        features.push(term);
        if (previous >= 0) {
          const pair = row < testedCount ? pairs.idOf(previous, term) : pairs.known(previous, term);
          features.push(pair < 0 ? -1 : termCount + pair);
        }
        previous = term;
      }
    }
  };

  const tested = Array.from({ length: testedCount }, (_, row) => {
    features.length = 0;
    read(row);
    return Uint32Array.from(new Set(features));
  });
  const frequency = new Uint32Array(termCount + pairs.size);
  for (const own of tested) for (const feature of own) frequency[feature]!++;
  const template = Math.max(RARE, TEMPLATE_SHARE * testedCount);
  const count = (counts: Uint32Array, feature: number): void => {
    const isSingle = feature >= 0 && feature < termCount;
    if (isSingle) counts[WORDS]!++;
    if (feature < 0 || frequency[feature]! <= template) counts[isSingle ? OWN_WORDS : OWN_PAIRS]!++;
  };

  const firsts = new Uint32Array(frequency.length + 1);
  frequency.forEach((rows, feature) => (firsts[feature + 1] = firsts[feature]! + (rows <= RARE ? rows : 0)));
  const [holders, next] = [new Uint32Array(firsts.at(-1)!), firsts.slice()];
  const rareCounts = new Uint32Array(testedCount);
  tested.forEach((own, row) => {
    for (const feature of own) {
      if (frequency[feature]! > RARE) continue;
      holders[next[feature]!++] = row;
      rareCounts[row]!++;
    }
  });

  const markedBy = new Int32Array(frequency.length).fill(-1);
  const [hits, met] = [new Uint32Array(testedCount), new Uint32Array(testedCount)];
  const [own, sizes, shared] = [new Uint32Array(3), new Uint32Array(3), new Uint32Array(3)];
  const [from, to] = among === 'tested' ? [0, testedCount] : [testedCount, rowCount];
  for (let row = from; row < to; row++) {
    features.length = 0;
    if (row >= testedCount) read(row);
    own.fill(0);
    let metCount = 0;
    for (const feature of tested[row] ?? features) {
      if (feature >= 0 && markedBy[feature] === row) continue;
      count(own, feature);
      if (feature < 0) continue;
      markedBy[feature] = row;
      for (let at = firsts[feature]!; at < firsts[feature + 1]! && holders[at]! < row; at++)
        if (hits[holders[at]!]!++ === 0) met[metCount++] = holders[at]!;
    }
    for (let each = 0; each < metCount; each++) {
      const candidate = met[each]!;
      const isLikely = 4 * hits[candidate]! >= rareCounts[candidate]!;
      hits[candidate] = 0;
      if (!isLikely) continue;
      sizes.set(own);
      shared.fill(0);
      for (const feature of tested[candidate]!) {
        count(sizes, feature);
        if (markedBy[feature] === row) count(shared, feature);
      }
      // Very short rows that differ only in common words would teach a reader each other's answers.
      const hasSameOwnWords =
        among === 'tested' && shared[OWN_WORDS]! > 0 && 2 * shared[OWN_WORDS]! === sizes[OWN_WORDS];
      if (shared[WORDS]! < 0.3 * sizes[WORDS]!) continue;
      if (hasSameOwnWords || areAlike(shared, sizes, takesMinimalPairs))
        found(candidate, row, shared[WORDS]! + shared[OWN_PAIRS]!);
    }
  }
}
