import { PairIds } from '../features/pair-ids.js';
import { frequencies, SetBuilder } from './sets.js';
import { termFrom, type Tokens } from './tokens.js';

/** Fewer items than this can never survive the control of false discoveries, and would only weaken it. */
const FEWEST_ITEMS = 8;

/**
 * The words, marks and pairs of them that enough items have, in lower case, with each one's items.
 * A word that stands several times in an item is listed for that number of `times` too.
 * Item i is the text `field + i × fields`.
 */
export function commonPhrases(
  { starts, types, spellings }: Pick<Tokens, 'starts' | 'types' | 'spellings'>,
  field: number,
  fields: number,
): { tokens: string[]; times?: number; items: Uint32Array }[] {
  const numbers = new Map([['', 0]]);
  const tokenOf = Uint32Array.from(spellings, (spelling) => {
    const token = termFrom(spelling.trim());
    return numbers.get(token) ?? numbers.set(token, numbers.size).size - 1;
  });
  const itemCount = (starts.length - 1) / fields;
  const [sets, ids] = [new SetBuilder(itemCount, 3 * types.length), new PairIds()];
  const times = new Uint32Array(numbers.size);
  for (let text = field; text + 1 < starts.length; text += fields) {
    const own = types.subarray(starts[text], starts[text + 1]);
    let previous = 0;
    for (const type of own) {
      const token = tokenOf[type]!;
      if (token === 0) continue;
      if (times[token]!++ === 0) sets.add(ids.idOf(token, -1));
      if (previous > 0) sets.add(ids.idOf(previous, token));
      previous = token;
    }
    for (const type of own) {
      const token = tokenOf[type]!;
      if (times[token]! > 1) sets.add(ids.idOf(token, -times[token]!));
      times[token] = 0;
    }
    sets.endItem();
  }

  const phrases = sets.finish();
  const counts = frequencies(phrases);
  const lists = new Map<number, Uint32Array>();
  counts.forEach((count, phrase) =>
    count < FEWEST_ITEMS ? (counts[phrase] = 0) : lists.set(phrase, new Uint32Array(count)),
  );
  for (let item = itemCount - 1; item >= 0; item--) {
    for (const phrase of phrases.features.subarray(phrases.starts[item], phrases.starts[item + 1]))
      if (counts[phrase]! > 0) lists.get(phrase)![--counts[phrase]!] = item;
  }
  const [tokens, pairs] = [[...numbers.keys()], ids.pairs()];
  return Array.from(lists, ([phrase, items]) => {
    const [first, second] = [pairs[2 * phrase]!, pairs[2 * phrase + 1]!];
    const own = [first, second].flatMap((token) => tokens[token] ?? []);
    return { items, tokens: own, ...(second < -1 && { times: -second }) };
  });
}
