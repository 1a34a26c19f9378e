import { isFunctionWord, isHedge, isNegation } from '../probes/english.js';
import type { Style } from './learner.js';
import { commonCounts, containment, firstNumbers, siblingSimilarity } from './relations.js';
import { termFrom, type Tokens } from './tokens.js';

/** A measure has at most this many bins. */
export const BINS = 32;
/** Most cuts are quantiles. The rest divide the range evenly, which sets a rare extreme apart. */
const EVEN_CUTS = 7;
const SAMPLED = 4096;
const COUNTED_TERMS = 32;
/** Past this many fields, each is compared only with the next. */
const MOST_CROSSED_FIELDS = 3;

type Layout = { itemCount: number; fields: number } | { itemStarts: Uint32Array; showsPlaces: boolean };

function binned(values: Float32Array): Uint8Array {
  // An odd step does not fall in with rows of two or four options.
  const step = 2 * Math.floor(values.length / SAMPLED / 2) + 1;
  const sample = new Float32Array(Math.ceil(values.length / step)).map((_, i) => values[i * step]!).sort();
  const [low, high] = [sample[0]!, sample.at(-1)!];
  const quantiles = BINS - 1 - EVEN_CUTS;
  const all = Float32Array.from({ length: BINS - 1 }, (_, i) =>
    i < quantiles
      ? sample[Math.floor((i * sample.length) / quantiles)]!
      : low + ((high - low) * (i - quantiles + 1)) / (EVEN_CUTS + 1),
  );
  const cuts = new Float32Array(BINS).fill(Infinity);
  cuts.set([...new Set(all.sort())]);
  const bins = new Uint8Array(values.length);
  for (let i = 0; i < values.length; i++) {
    let bin = 0;
    for (let half = BINS >> 1; half > 0; half >>= 1)
      bin += half & -Number(cuts[bin + half - 1]! < values[i]!);
    bins[i] = bin;
  }
  return bins;
}

/** Each measure of the first `count` texts, and whether it is also compared within a row. */
function* textMeasures(tokens: Tokens, count: number): Generator<[Float32Array, boolean]> {
  const { starts, types, spellings, isWord } = tokens;
  const used = spellings.slice(0, types.subarray(0, starts[count]).reduce((a, b) => Math.max(a, b), 0) + 1);
  const byType = (valueOf: (spelling: string, type: number) => number | boolean): Float32Array =>
    new Float32Array(used.length).map((_, type) => Number(valueOf(used[type]!, type)));
  const total = (valueOf: Parameters<typeof byType>[0]): Float32Array => {
    const [values, sums] = [byType(valueOf), new Float32Array(count)];
    for (let text = 0; text < count; text++) {
      let sum = 0;
      for (let at = starts[text]!, end = starts[text + 1]!; at < end; at++) sum += values[types[at]!]!;
      sums[text] = sum;
    }
    return sums;
  };
  const atEdge = (pattern: RegExp, isEnd: boolean): Float32Array => {
    const values = byType((spelling) => pattern.test(spelling));
    return new Float32Array(count).map((_, text) =>
      starts[text] === starts[text + 1] ? 0 : values[types[isEnd ? starts[text + 1]! - 1 : starts[text]!]!]!,
    );
  };
  const matching = (pattern: RegExp): Float32Array => total((spelling) => pattern.test(spelling));
  const occurring = (pattern: RegExp): Float32Array =>
    total((spelling) => spelling.match(pattern)?.length ?? 0);
  const lower = used.map(termFrom);
  const listed = (test: (word: string) => boolean): Float32Array => total((_, type) => test(lower[type]!));
  const per = (parts: Float32Array, wholes: Float32Array): Float32Array =>
    parts.map((part, text) => part / Math.max(1, wholes[text]!));

  const words = total((_, type) => isWord[type]!);
  const letters = total((spelling, type) => isWord[type]! * spelling.length);
  const length = total((spelling, type) => spelling.length + isWord[type]!);
  const marks = total((_, type) => !isWord[type]);
  yield [length, true];
  yield [words, true];
  yield [per(letters, words), true];
  yield [per(occurring(/\p{Lu}/gu), letters), true];
  yield [marks, true];
  yield [occurring(/\p{Nd}/gu), true];
  yield [listed(isNegation), true];
  yield [listed(isHedge), false];
  yield [per(listed(isFunctionWord), words), true];
  yield [per(marks, length), false];
  yield [matching(/^\p{Lu}/u), false];
  yield [matching(/[.!?。！？]/), false];
  yield [matching(/[,，、;；]/), false];
  yield [matching(/^\s+$/), false];
  yield [per(matching(/[^\0-\x7f]/), words), false];
  yield [atEdge(/^\p{Lu}/u, false), false];
  yield [atEdge(/[.!?。！？]/, true), true];
}

/** A value for each option, from its number and those of its row's first option and of the next row's. */
function withinRows(
  itemStarts: Uint32Array,
  valueOf: (...items: [number, number, number]) => number,
): Float32Array {
  const result = new Float32Array(itemStarts.at(-1)!);
  for (let row = 0; row + 1 < itemStarts.length; row++) {
    const first = itemStarts[row]!;
    const end = itemStarts[row + 1]!;
    for (let item = first; item < end; item++) result[item] = valueOf(item, first, end);
  }
  return result;
}

/** Each option's mean lead over the options of its row. Where only the sign of a lead counts, that is its rank. */
const leads = (itemStarts: Uint32Array, values: Float32Array, isRank: boolean): Float32Array =>
  withinRows(itemStarts, (item, first, end) => {
    let total = 0;
    for (let other = first; other < end; other++) {
      const lead = values[item]! - values[other]!;
      total += isRank ? Math.sign(lead) : lead;
    }
    return total / Math.max(1, end - first - 1);
  });

function* fieldMeasures(tokens: Tokens, itemCount: number, fields: number): Generator<Float32Array> {
  const all = Array.from({ length: fields }, (_, field) => field);
  const pairs = all.flatMap((a) =>
    all.filter((b) => (fields > MOST_CROSSED_FIELDS ? b === a + 1 : b > a)).map((b) => [a, b] as const),
  );
  const ofField = (values: Float32Array, field: number): Float32Array =>
    fields === 1 ? values : new Float32Array(itemCount).map((_, item) => values[item * fields + field]!);
  const measures = [...textMeasures(tokens, itemCount * fields)];
  measures.push([firstNumbers(tokens, itemCount * fields), true]);
  for (const [values, isCompared] of measures) {
    const own = all.map((field) => ofField(values, field));
    yield* own;
    if (isCompared) for (const [a, b] of pairs) yield own[a]!.map((value, item) => value - own[b]![item]!);
  }
  for (const values of commonCounts(tokens, itemCount * fields, COUNTED_TERMS))
    for (const field of all) yield ofField(values, field);
  const textOf = (field: number) => (item: number) => item * fields + field;
  for (const [a, b] of pairs.flatMap((pair) => [pair, pair.toReversed()]))
    yield* Object.values(containment(tokens, itemCount, textOf(a), textOf(b)));
}

function* optionMeasures(
  tokens: Tokens,
  itemStarts: Uint32Array,
  showsPlaces: boolean,
): Generator<Float32Array> {
  const itemCount = itemStarts.at(-1)!;
  const [length, ...others] = textMeasures(tokens, itemCount);
  for (const [values, isCompared] of [length!, ...others]) {
    yield values;
    if (isCompared) yield leads(itemStarts, values, false);
  }
  yield* commonCounts(tokens, itemCount, COUNTED_TERMS);

  const rowOf = new Uint32Array(itemCount);
  itemStarts.forEach((first, row) => rowOf.fill(row, first, itemStarts[row + 1]));
  const questionOf = (item: number): number => itemCount + rowOf[item]!;
  const inQuestion = containment(tokens, itemCount, (item) => item, questionOf);
  const { shared, runShare, first, last, times, newWords } = inQuestion;
  yield newWords;
  for (const values of [shared, runShare, ...siblingSimilarity(tokens, itemStarts)]) {
    yield values;
    yield leads(itemStarts, values, false);
  }
  for (const values of [length![0], first, last, times, firstNumbers(tokens, itemCount)])
    yield leads(itemStarts, values, true);
  if (showsPlaces) yield withinRows(itemStarts, (item, firstItem) => item - firstItem);
}

/** Measures of each item's style, such as its length, and of its relations to the rest of its row. Those that never vary are left out. */
export function styleOf(tokens: Tokens, layout: Layout): Style {
  const columns: Uint8Array[] = [];
  const measures =
    'fields' in layout
      ? fieldMeasures(tokens, layout.itemCount, layout.fields)
      : optionMeasures(tokens, layout.itemStarts, layout.showsPlaces);
  for (const values of measures)
    if (values.some((value) => value !== values[0])) columns.push(binned(values));
  const width = columns.length;
  const bins = new Uint8Array(width * (columns[0]?.length ?? 0));
  columns.forEach((column, measure) => {
    for (let item = 0; item < column.length; item++) bins[item * width + measure] = column[item]!;
  });
  return { width, bins };
}
