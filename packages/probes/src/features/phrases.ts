import { UNICODE } from '../probes/passage.js';
import type { TextRow } from './extract.js';
import { PairIds } from './pair-ids.js';

/** Fewer items than this can never survive the control of false discoveries, and would only weaken it. */
const FEWEST_ITEMS = 8;

/** A word or a mark. @internal */
export const PHRASE_TOKEN = new RegExp(`${UNICODE.token.source}|[\\p{P}\\p{S}]`, 'gv');

/**
 * The words, marks and pairs of them that enough items have, in lower case, with each one's items. A word that
 * stands several times in an item is listed for that number of `times` too.
 */
export function commonPhrases(
  rows: readonly TextRow[],
): { tokens: string[]; times?: number; items: Uint32Array }[] {
  const tokenIds = new Map<string, number>();
  const phraseIds = new PairIds();
  const parts: number[] = [];
  const counts: number[] = [];
  const lastItem: number[] = [];
  const found: number[] = [];
  const starts = [0];
  const repeats = new Map<number, number>();
  const meet = (first: number, second: number): void => {
    const phrase = phraseIds.idOf(first, second);
    if (phrase === counts.length) {
      parts.push(first, second);
      counts.push(0);
      lastItem.push(-1);
    }
    if (lastItem[phrase] === starts.length) {
      if (second === -1) repeats.set(first, (repeats.get(first) ?? 1) + 1);
      return;
    }
    lastItem[phrase] = starts.length;
    counts[phrase]!++;
    found.push(phrase);
  };
  for (const text of rows.flatMap(({ texts }) => texts)) {
    let previous = -1;
    for (const token of UNICODE.tidy(text).toLowerCase().match(PHRASE_TOKEN) ?? []) {
      let id = tokenIds.get(token);
      if (id === undefined) tokenIds.set(token, (id = tokenIds.size));
      meet(id, -1);
      if (previous >= 0) meet(previous, id);
      previous = id;
    }
    for (const [id, times] of repeats) meet(id, -times);
    if (repeats.size > 0) repeats.clear();
    starts.push(found.length);
  }

  const lists = counts.map((count) => (count >= FEWEST_ITEMS ? new Uint32Array(count) : undefined));
  for (let item = starts.length - 2; item >= 0; item--) {
    for (let at = starts[item]!; at < starts[item + 1]!; at++) {
      const list = lists[found[at]!];
      if (list) list[--counts[found[at]!]!] = item;
    }
  }
  const tokens = [...tokenIds.keys()];
  return lists.flatMap((items, phrase) =>
    items
      ? [
          {
            items,
            tokens: parts.slice(2 * phrase, 2 * phrase + 2).flatMap((id) => tokens[id] ?? []),
            ...(parts[2 * phrase + 1]! < -1 && { times: -parts[2 * phrase + 1]! }),
          },
        ]
      : [],
  );
}
