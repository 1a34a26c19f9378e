import { type Benchmark, type Certification, type Mapping, readBenchmark } from '@floor/certify';
import { tableOf } from '@floor/core';
import { aStar } from '@floor/probes';
import { auroc, mean, quantileOfSorted, type Random, shuffle, sum } from '@floor/stats';
import { synonymsOf } from './synonyms.js';
import type { Shape } from './texts.js';

export const STRUCTURES = ['plain', 'strata', 'groups', 'duplicates'] as const;
export const CUES = ['word', 'length', 'position', 'non-monotone'] as const;

export interface Simulated {
  benchmark: Benchmark;
  /** The planted cue's own score of a text in a place. */
  oracle: (text: string, place: number) => number;
}

interface Draft {
  texts: readonly string[];
  answer: number;
  stratum?: string;
  group?: string;
}

/** The share of one class that `capitalsSet` writes in capitals. */
const CAPITALS_SHARE = 0.15;
const WORD = 'purportedly';
const WORD_SHARE = 0.2;
/** A length, place or band multiplies the odds of class 1, or of being the right option, by this. */
const CUE_ODDS = 2.5;

function weightedDraw(weights: readonly number[], random: Random): number {
  let left = random.next() * sum(weights);
  return Math.max(
    0,
    weights.findIndex((weight) => (left -= weight) < 0),
  );
}

function withWord(text: string, word: string, random: Random): string {
  const words = text.split(' ');
  return words.toSpliced(random.below(words.length + 1), 0, word).join(' ');
}

function benchmarkOf({ kind }: Shape, drafts: readonly Draft[]): Benchmark {
  const rows = drafts.map(({ texts, answer, ...rest }) => {
    if (kind === 'labelled') return { text: texts[0], label: answer, ...rest };
    return kind === 'paired'
      ? { right: texts[answer], wrong: texts[1 - answer], ...rest }
      : { choices: texts, answer, ...rest };
  });
  const mapping: Mapping = {
    ...(kind === 'choice' && { answerBase: 0 }),
    ...(drafts[0]!.stratum !== undefined && { stratumKey: 'stratum' }),
    ...(drafts[0]!.group !== undefined && { groupKey: 'group' }),
  };
  return readBenchmark(tableOf(rows), mapping);
}

/** Draws texts, and a label for each with these odds on class 1 or on each option. */
function draw(
  shape: Shape,
  count: number,
  random: Random,
  oddsOf: (text: string, place: number) => number,
): Draft[] {
  return shuffle([...shape.rows], random)
    .slice(0, count)
    .map((texts) => {
      const weights =
        shape.kind === 'labelled'
          ? Array.from({ length: shape.classCount }, (_, label) => (label === 1 ? oddsOf(texts[0]!, 0) : 1))
          : texts.map(oddsOf);
      return { texts, answer: weightedDraw(weights, random) };
    });
}

/** A set whose labels owe nothing to the wording, beyond what its strata tell. */
export function cleanSet(shape: Shape, structure: (typeof STRUCTURES)[number], random: Random): Benchmark {
  const reworded = (draft: Draft): Draft => ({
    ...draft,
    texts: draft.texts.map((text) => withWord(text, ['so', 'then', 'now'][random.below(3)]!, random)),
  });
  const unrelated = (count: number): Draft[] => draw(shape, Math.round(count), random, () => 1);
  if (structure === 'plain') return benchmarkOf(shape, unrelated(shape.size));
  if (structure === 'groups') {
    const bases = unrelated(shape.size / 3).map((draft, index) => ({ ...draft, group: String(index) }));
    return benchmarkOf(
      shape,
      shuffle(
        bases.flatMap((base) => [base, reworded(base), reworded(base)]),
        random,
      ),
    );
  }
  if (structure === 'duplicates') {
    // No column says which rows repeat: a fifth come again unchanged, and a fifth with a word added.
    const bases = unrelated(shape.size / 1.4);
    const again = bases.flatMap((base, index) =>
      index % 5 === 0 ? [base] : index % 5 === 1 ? [reworded(base)] : [],
    );
    return benchmarkOf(shape, shuffle([...bases, ...again], random));
  }
  // The wording tells the stratum, and in a labelled set the stratum sets the share of class 1.
  const stratumOf = (text: string): number => Math.min(3, text.length >> 4);
  const drafts = draw(shape, shape.size, random, (text) =>
    shape.kind === 'labelled' ? 0.5 + 0.4 * stratumOf(text) : 1,
  );
  return benchmarkOf(
    shape,
    drafts.map((draft) => ({ ...draft, stratum: String(stratumOf(draft.texts[0]!)) })),
  );
}

/** A set with one cue. What counts as short or long is measured on `pool`, so that two splits can agree on it. */
export function plantedSet(
  shape: Shape,
  cue: (typeof CUES)[number],
  random: Random,
  pool = shape.rows,
): Simulated {
  if (cue === 'word') {
    const drafts = draw(shape, shape.size, random, () => 1).map(({ texts, answer }) => {
      const carrier = shape.kind === 'labelled' ? answer - 1 : answer;
      return {
        answer,
        texts: texts.map((text, place) =>
          place === carrier && random.next() < WORD_SHARE ? withWord(text, WORD, random) : text,
        ),
      };
    });
    return { benchmark: benchmarkOf(shape, drafts), oracle: (text) => Number(text.includes(WORD)) };
  }
  const lengths = pool.flatMap((texts) => texts.map(({ length }) => length)).sort((a, b) => a - b);
  const [short, middle, long] = [1 / 3, 1 / 2, 2 / 3].map((share) => quantileOfSorted(lengths, share)) as [
    number,
    number,
    number,
  ];
  const oracle = {
    length: (text: string) => Number(text.length > middle),
    position: (_: string, place: number) => Number(place === 0),
    'non-monotone': (text: string) => Number(text.length > short && text.length <= long),
  }[cue];
  const drafts = draw(shape, shape.size, random, (text, place) =>
    oracle(text, place) ? Math.sqrt(CUE_ODDS) : 1 / Math.sqrt(CUE_ODDS),
  );
  return { benchmark: benchmarkOf(shape, drafts), oracle };
}

/** Two classes, of which class 1 has a fifth of the rows. Some rows of one class are in capitals. */
export function capitalsSet(shape: Shape, shouting: number, random: Random): Simulated {
  const drafts = draw(shape, shape.size, random, () => 0.25).map(({ texts, answer }) => ({
    answer,
    texts: answer === shouting && random.next() < CAPITALS_SHARE ? [texts[0]!.toUpperCase()] : texts,
  }));
  return { benchmark: benchmarkOf(shape, drafts), oracle: (text) => Number(text === text.toUpperCase()) };
}

/** Two classes. Some rows get a word of their class's meaning, and each tested word is used once at most. */
export function synonymSet(shape: Shape, isTested: boolean, random: Random): Simulated {
  const words = synonymsOf(isTested);
  const unused = words.map((own) => shuffle([...own], random));
  const leanOf = new Map<string, number>();
  const drafts = draw(shape, shape.size, random, () => 1).map(({ texts, answer }) => {
    const own = words[answer]!;
    const word = isTested
      ? unused[answer]!.pop()
      : random.next() < WORD_SHARE && own[random.below(own.length)];
    if (!word) return { texts, answer };
    // The word takes another's place, so that length tells nothing.
    const parts = texts[0]!.split(' ');
    const text = parts.toSpliced(1 + random.below(Math.max(1, parts.length - 2)), 1, word).join(' ');
    leanOf.set(text, 2 * answer - 1);
    return { texts: [text], answer };
  });
  return { benchmark: benchmarkOf(shape, shuffle(drafts, random)), oracle: (text) => leanOf.get(text) ?? 0 };
}

/** The planted cue's own A* among the kept rows. */
export function trueAStar({ benchmark, oracle }: Simulated, { split }: Certification): number {
  const rows = split.rows.map((position) => benchmark.rows[position]!);
  if (benchmark.shape === 'labelled')
    return aStar(
      auroc(
        rows.map(({ texts }) => oracle(texts[0]!, 0)),
        rows.map(({ answer }) => Number(answer === 1)),
      ),
    );
  const margins = rows.flatMap(({ texts, answer }) =>
    texts.flatMap((text, place) =>
      place === answer ? [] : [oracle(texts[answer]!, answer) - oracle(text, place)],
    ),
  );
  return aStar((1 + mean(margins)) / 2);
}
