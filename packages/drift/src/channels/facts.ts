import { factChanges } from '../facts/fact-changes.js';
import { factSets } from '../facts/fact-sets.js';
import type { Fact } from '../facts/fact.js';
import { Statement } from '../facts/statement.js';
import { Pairs, type Rescore } from '../floor-test/pairs.js';
import type { Wave } from '../read/cells.js';
import { once, type Similarity } from './similarity.js';

/** The twelfth power: 1 for a fact in all draws of one wave and none of the other, and 0.07 for four in five. */
function steadiness(shift: number): number {
  const fourth = shift * shift * shift * shift;
  return fourth * fourth * fourth;
}

/**
 * Adds the steadiest fact that came, and the steadiest that went, to a split's size. In a long answer one changed
 * number hardly lowers the similarity, and would be lost among the facts that vary from draw to draw.
 */
function addSteadiest(holders: readonly number[][], early: number, late: number): Rescore {
  return (score, split) => {
    let [came, went] = [0, 0];
    for (const draws of holders) {
      let inLate = 0;
      for (const draw of draws) inLate += split[draw]!;
      const shift = inLate / late - (draws.length - inLate) / early;
      if (shift > came) came = shift;
      else if (-shift > went) went = -shift;
    }
    score.size += steadiness(came) + steadiness(went);
  };
}

/** Answers are alike by Jaccard's index of their facts, and two answers with no facts agree. */
export function factsSimilarity(): Similarity {
  const statementOf = once((text: string) => new Statement(text));
  return (early, late) => {
    const [before, after] = [early.draws.length, late.draws.length];
    const statements = [...early.draws, ...late.draws].map(({ text }) => statementOf(text));
    const sets = factSets(statements.slice(0, before), statements.slice(before));
    const holders = new Map<string, number[]>();
    for (const [draw, set] of sets.entries())
      for (const key of set.keys()) if (!holders.get(key)?.push(draw)) holders.set(key, [draw]);

    const shared = new Uint32Array(sets.length * sets.length);
    for (const draws of holders.values()) {
      for (let i = 1; i < draws.length; i++)
        for (let j = 0; j < i; j++) shared[draws[j]! * sets.length + draws[i]!]!++;
    }
    const similarity = (a: number, b: number): number => {
      const both = shared[a * sets.length + b]!;
      const either = sets[a]!.size + sets[b]!.size - both;
      return either === 0 ? 1 : both / either;
    };
    // A fact that few answers hold, or few lack, is steady in no split.
    const least = Math.min(before, after) / 2;
    const varying = [...holders.values()].filter(
      (own) => Math.min(own.length, sets.length - own.length) > least,
    );
    return {
      pairs: new Pairs(before, after, similarity, addSteadiest(varying, before, after)),
      empty: statements.every(({ isEmpty }) => isEmpty),
      describe: () => factChanges(sets.slice(0, before), sets.slice(before)),
    };
  };
}

export const factsOfWaves = (waves: readonly Wave[]): Map<string, Fact>[] =>
  factSets(...waves.map(({ draws }) => draws.map(({ text }) => new Statement(text))));

/**
 * The facts of each draw, for the monitor. A claim on a topic counts only where it departs from the first claim on it,
 * since a paraphrase makes a topic go without changing any fact.
 */
export function factTerms(waves: readonly Wave[]): string[][][] {
  const sets = factsOfWaves(waves).values();
  const first = new Map<string, string>();
  const departs = ({ topic, key }: Fact): boolean =>
    topic === undefined || key !== (first.get(topic) ?? first.set(topic, key).get(topic));
  const termsOf = (set: Map<string, Fact>): string[] =>
    [...set.keys()].filter((term) => departs(set.get(term)!));
  return waves.map(({ draws }) => draws.map(() => termsOf(sets.next().value!)));
}
