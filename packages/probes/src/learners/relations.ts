// Measures of one text against others. They read only tokens, so they hold in any script, in time linear in the text.
import type { Tokens } from './tokens.js';

/** A run is looked for at this many of a term's places. A term with more says little. */
const MOST_PLACES = 32;
const TRIGRAM_SLOTS = 1 << 16;

const CONTAINMENT = ['shared', 'newWords', 'run', 'runShare', 'times', 'first', 'last'] as const;
type Containment = Record<(typeof CONTAINMENT)[number], Float32Array>;

/**
 * How each of `count` texts stands to a reference text: the share of its words that the reference has, its new words,
 * and their longest shared run, with how often and where that stands. A reference is indexed once for the texts in a row.
 */
export function containment(
  { starts, types, termOf, termCount, isWord }: Tokens,
  count: number,
  textOf: (item: number) => number,
  referenceOf: (item: number) => number,
): Containment {
  const result = Object.fromEntries(
    CONTAINMENT.map((name) => [name, new Float32Array(count)]),
  ) as Containment;
  const longest = starts.reduce((most, start, text) => Math.max(most, start - (starts[text - 1] ?? 0)), 0);
  // Each term's last place in the reference, and each place's previous one with the same term.
  const [lastPlace, previous] = [new Int32Array(termCount), new Int32Array(longest)];
  const indexedIn = new Int32Array(termCount).fill(-1);
  // The length of the run that ends at a place, and the token of the text that it ends with.
  const [runs, endsWith] = [new Int32Array(longest), new Int32Array(longest).fill(-2)];

  for (let item = 0, reference = -1, size = 0; item < count; item++) {
    if (reference !== referenceOf(item)) {
      reference = referenceOf(item);
      size = starts[reference + 1]! - starts[reference]!;
      for (let place = 0; place < size; place++) {
        const term = termOf[types[starts[reference]! + place]!]!;
        previous[place] = indexedIn[term] === reference ? lastPlace[term]! : -1;
        indexedIn[term] = reference;
        lastPlace[term] = place;
      }
    }
    const start = starts[textOf(item)]!;
    const end = starts[textOf(item) + 1]!;
    let [words, shared, best, times, first, last] = [0, 0, 0, 0, -1, -1];
    for (let at = start; at < end; at++) {
      const term = termOf[types[at]!]!;
      words += isWord[types[at]!]!;
      if (indexedIn[term] !== reference) continue;
      shared += isWord[types[at]!]!;
      for (
        let place = lastPlace[term]!, seen = 0;
        place >= 0 && seen++ < MOST_PLACES;
        place = previous[place]!
      ) {
        const run = at > start && place > 0 && endsWith[place - 1] === at - 1 ? runs[place - 1]! + 1 : 1;
        runs[place] = run;
        endsWith[place] = at;
        if (run < best) continue;
        first = run > best ? place : Math.min(first, place);
        last = run > best ? place : Math.max(last, place);
        times = run > best ? 1 : times + 1;
        best = run;
      }
    }
    result.shared[item] = shared / Math.max(1, words);
    result.newWords[item] = words - shared;
    result.run[item] = best;
    result.runShare[item] = best / Math.max(1, end - start);
    result.times[item] = times;
    result.first[item] = best > 0 ? (first - best + 1) / size : -1;
    result.last[item] = best > 0 ? last / size : -1;
  }
  return result;
}

/** For each option, the mean share of its row's other options that have its keys. `keysOf` gives numbers below `keyCount`. */
function sharedWithSiblings(
  itemStarts: Uint32Array,
  keyCount: number,
  keysOf: (item: number, into: number[]) => void,
): Float32Array {
  const shares = new Float32Array(itemStarts.at(-1)!);
  const [lastItem, options] = [new Int32Array(keyCount).fill(-1), new Uint32Array(keyCount)];
  const keys: number[] = [];
  const ends: number[] = [];
  for (let row = 0; row + 1 < itemStarts.length; row++) {
    const first = itemStarts[row]!;
    const end = itemStarts[row + 1]!;
    keys.length = ends.length = 0;
    for (let item = first, at = 0; item < end; item++) {
      keysOf(item, keys);
      for (; at < keys.length; at++) {
        const key = keys[at]!;
        if (lastItem[key] !== item) options[key] = lastItem[key]! < first ? 1 : options[key]! + 1;
        lastItem[key] = item;
      }
      ends.push(at);
    }
    for (let item = first, at = 0; item < end; item++) {
      const size = ends[item - first]! - at;
      let others = 0;
      for (; at < ends[item - first]!; at++) others += options[keys[at]!]! - 1;
      shares[item] = others / Math.max(1, size * (end - first - 1));
    }
  }
  return shares;
}

/** How like its row's other options each option is, by words and by runs of three characters. */
export function siblingSimilarity(tokens: Tokens, itemStarts: Uint32Array): Float32Array[] {
  const { starts, types, termOf, termCount, isWord, spellings } = tokens;
  const byWords = sharedWithSiblings(itemStarts, termCount, (item, into) => {
    for (let at = starts[item]!; at < starts[item + 1]!; at++)
      if (isWord[types[at]!]) into.push(termOf[types[at]!]!);
  });
  const byCharacters = sharedWithSiblings(itemStarts, TRIGRAM_SLOTS, (item, into) => {
    for (let at = starts[item]!, a = 0, b = 0; at < starts[item + 1]!; at++) {
      const spelling = spellings[types[at]!]!;
      for (let i = 0; i < spelling.length; i++) {
        const c = spelling.charCodeAt(i);
        into.push(Math.imul(Math.imul(a, 961) + Math.imul(b, 31) + c, 0x9e3779b1) >>> 16);
        a = b;
        b = c;
      }
    }
  });
  return [byWords, byCharacters];
}

/** The first number in each of the first `count` texts, with its sign and decimals; 0 where there is none. */
export function firstNumbers({ starts, types, spellings }: Tokens, count: number): Float32Array {
  const startsWithDigit = Uint8Array.from(spellings, (spelling) => Number(/^\d/.test(spelling)));
  return new Float32Array(count).map((_, text) => {
    const own = types.subarray(starts[text], starts[text + 1]);
    const at = own.findIndex((type) => startsWithDigit[type] === 1);
    if (at < 0) return 0;
    // Tokens keep no single spaces, so a space stands only between two numbers.
    const spaced = (type: number): string => spellings[type]! + (startsWithDigit[type] ? ' ' : '');
    const around = Array.from(own.subarray(Math.max(0, at - 1), at + 9), spaced).join('');
    const [, sign, digits] = /([-−])?(\d+(?: ,\d{3})*(?: \.\d+)?)/.exec(around)!;
    return (sign ? -1 : 1) * Math.min(1e30, Number(digits!.replace(/[ ,]/g, '')));
  });
}

/** How often each of the `most` commonest terms stands in each of the first `count` texts. Only terms that repeat within texts count. */
export function commonCounts(tokens: Tokens, count: number, most: number): Float32Array[] {
  const { starts, types, termOf, termCount } = tokens;
  const [repeats, lastText] = [new Uint32Array(termCount), new Int32Array(termCount).fill(-1)];
  for (let text = 0; text < count; text++) {
    for (let at = starts[text]!; at < starts[text + 1]!; at++) {
      const term = termOf[types[at]!]!;
      if (lastText[term] === text) repeats[term]!++;
      lastText[term] = text;
    }
  }
  const chosen = [...repeats.keys()]
    .filter((term) => repeats[term]! > count / 20)
    .sort((a, b) => repeats[b]! - repeats[a]! || a - b)
    .slice(0, most);
  const counts = chosen.map(() => new Float32Array(count));
  const columnOf = new Int32Array(termCount).fill(-1);
  chosen.forEach((term, column) => (columnOf[term] = column));
  for (let text = 0; text < count; text++) {
    for (let at = starts[text]!; at < starts[text + 1]!; at++) {
      const column = columnOf[termOf[types[at]!]!]!;
      if (column >= 0) counts[column]![text]!++;
    }
  }
  return counts;
}
