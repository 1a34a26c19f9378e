import { compareText, firstOfEach } from '@floor/core';
import type { Probe } from '@floor/probes';
import { benjaminiHochberg } from '@floor/stats';
import { type PreparedBenchmark, testedClasses, type View } from '../analysis/prepared-benchmark.js';
import type { Mark, Phrase, Rule } from './mark.js';
import { rulesOf } from './rules.js';
import type { Counter, Tally } from './tally.js';

/** A mark that goes with the labels, and the class that it was tested for. */
export interface Finding<Kind extends Mark = Mark> extends Tally {
  mark: Kind;
  tested: number;
  /** The false discovery rate at which it is found. */
  q: number;
}

export interface Marks {
  phrases: Phrase[];
  rules: Rule[];
}

const FALSE_DISCOVERY_RATE = 0.05;
/** A pair replaces its words if it holds this share of the items of each. */
const COVERS = 0.9;
/** Otherwise a pair is listed only if its z is this many times that of each of its words. */
const OUTDOES = 1.25;

/** Every mark of a benchmark. With several fields, each field has its own, and their union has those that relate them. */
export async function marksOf({ workers, views, rowStarts, data }: PreparedBenchmark): Promise<Marks> {
  const own = views.length > 1 ? views.slice(0, -1) : views;
  const phrases = await Promise.all(
    own.map((_, field) => workers.run('commonPhrases', data.tokens, field, own.length)),
  );
  const isNew = (view: View, { needs }: Probe): unknown => own.includes(view) || needs?.includes('question');
  const readings = views.map((view) => view.readings.filter(({ probe }) => isNew(view, probe)));
  return {
    phrases: phrases.flatMap((found, view) => found.map((phrase) => ({ view, ...phrase }))),
    rules: readings.flatMap((each, view) => rulesOf(each, view, rowStarts)),
  };
}

/** The marks that go with the labels, by Benjamini and Hochberg's procedure, each with its strongest class. */
export async function discover<Kind extends Mark>(
  prepared: PreparedBenchmark,
  counter: Counter,
  marks: readonly Kind[],
): Promise<Finding<Kind>[]> {
  const classes = testedClasses(prepared.benchmark);
  const tests: Omit<Finding<Kind>, 'q'>[] = [];
  for (const [i, mark] of marks.entries()) {
    for (const tested of classes) tests.push({ mark, tested, ...counter.tally(mark, tested) });
    if (i % 256 === 0) await prepared.workers.yieldToEvents();
  }
  const rates = benjaminiHochberg(tests.map(({ p }) => p));
  // Among many classes, a mark is named for the class that it points to, not for those that it avoids.
  const found = tests
    // A strong word's pairs are all discoveries, which would let a chance count in behind them.
    .map((test, i) => ({ ...test, q: 'times' in test.mark ? Math.min(1, test.p * tests.length) : rates[i]! }))
    .filter(({ q, z }) => q < FALSE_DISCOVERY_RATE && (z > 0 || classes.length === 1));
  const strength = ({ z }: Tally): number => Math.round(1e9 * Math.abs(z));
  found.sort((a, b) => strength(b) - strength(a) || b.z - a.z);
  return firstOfEach(found, ({ mark }) => mark);
}

/** A phrase's identity across versions of a benchmark. */
export const keyOf = ({ view, tokens, times = 0 }: Pick<Phrase, 'view' | 'tokens' | 'times'>): string =>
  `${view} ${times} ${tokens.join(' ')}`;

/** Folds each pair or count into the word that explains it, or two words into their pair if they only occur together. */
export function foldPhrases(findings: readonly Finding<Phrase>[]): Finding<Phrase>[] {
  const byKey = new Map(findings.map((finding) => [keyOf(finding.mark), finding]));
  const folded = new Set<Finding<Phrase>>();
  const pairs = findings.filter(({ mark }) => mark.tokens.length > 1 || mark.times);
  pairs.sort((a, b) => Math.abs(b.z) - Math.abs(a.z) || compareText(keyOf(a.mark), keyOf(b.mark)));
  for (const pair of pairs) {
    const { view, tokens, items } = pair.mark;
    const words = tokens
      .flatMap((token) => byKey.get(keyOf({ view, tokens: [token] })) ?? [])
      .filter(({ z }) => z * pair.z > 0);
    const isFixedPair =
      words.length === 2 &&
      tokens.every((token) => /\p{L}/u.test(token)) &&
      words.every((word) => !folded.has(word) && items.length >= COVERS * word.mark.items.length);
    if (isFixedPair) for (const word of words) folded.add(word);
    else if (words.some(({ z }) => Math.abs(pair.z) < OUTDOES * Math.abs(z))) folded.add(pair);
  }
  return findings.filter((finding) => !folded.has(finding));
}
