// Whether a cell's latest wave stands further from the pool of its draws than others do. Ranks are independent from wave
// to wave if nothing changes, as conformal p-values are (Vovk, 2021), so they add up over cells and over waves.

import { mean, normalQuantile, type Random, shuffle } from '@floor/stats';
import { once } from '../channels/similarity.js';
import type { Pool, TermWave } from './series.js';

const SHUFFLES = 99;
/** Keeps the rarest terms from outweighing all the others. */
const LEAST_VARIANCE = 0.05;

/** Van der Waerden's scores of so many ranks, with a variance of 1. */
const scoresAmong = once((size: number): number[] => {
  const scores = Array.from({ length: size }, (_, rank) => normalQuantile((rank + 1) / (size + 1)));
  const deviation = Math.sqrt(mean(scores.map((score) => score * score)));
  return scores.map((score) => score / deviation);
});

/** The highest score that a wave can get among so many, or among shuffles. */
export const highestScore = (size = SHUFFLES + 1): number => scoresAmong(size).at(-1)!;

/** The normal score of one distance among others; undefined if all are the same. */
function scoreAmong(own: number, others: readonly number[]): number | undefined {
  const below = others.filter((other) => other <= own - 1e-9).length;
  const tied = others.filter((other) => Math.abs(other - own) < 1e-9).length;
  if (tied === others.length) return undefined;
  return mean(scoresAmong(others.length + 1).slice(below, below + tied + 1));
}

/** Pearson's distance of some draws from a pool, over all its terms. */
export class Distance {
  private readonly shares: Float64Array;
  private readonly weights: Float64Array;
  private readonly all: number;
  private readonly ofNone: number = 0;

  constructor({ counts, draws, seen }: Pool) {
    [this.shares, this.weights, this.all] = [new Float64Array(seen), new Float64Array(seen), draws];
    for (let term = 0; term < seen; term++) {
      const share = (this.shares[term] = counts[term]! / draws);
      this.ofNone += share * share * (this.weights[term] = 1 / (share * (1 - share) + LEAST_VARIANCE));
    }
  }

  private scaled(total: number, draws: number): number {
    return ((total + draws * draws * this.ofNone) * this.all) / (draws * (this.all - draws));
  }

  private ofWave({ terms, counts, draws: { length } }: TermWave): number {
    let total = 0;
    for (let at = 0; at < terms.length; at++)
      total +=
        this.weights[terms[at]!]! * counts[at]! * (counts[at]! - 2 * length * this.shares[terms[at]!]!);
    return this.scaled(total, length);
  }

  /** The score of the last of these waves among the others, which allows for noise that a wave's draws share. */
  amongWaves(waves: readonly TermWave[]): number | undefined {
    const distances = waves.map((wave) => this.ofWave(wave));
    return scoreAmong(distances.pop()!, distances);
  }

  /** The same among shuffles of their draws. */
  amongShuffles(waves: readonly TermWave[], random: Random): number | undefined {
    const [draws, { length }] = [waves.flatMap((wave) => wave.draws), waves.at(-1)!.draws];
    const held = new Int32Array(this.shares.length);
    const others = Array.from({ length: SHUFFLES }, () => {
      let total = 0;
      for (const draw of shuffle(draws, random).slice(0, length))
        for (let at = 0; at < draw.length; at++)
          total +=
            this.weights[draw[at]!]! * (2 * held[draw[at]!]!++ + 1 - 2 * length * this.shares[draw[at]!]!);
      held.fill(0);
      return this.scaled(total, length);
    });
    return scoreAmong(this.ofWave(waves.at(-1)!), others);
  }
}

/** The mean squares between two waves and within them, summed over terms. They are equal on average if draws are independent. */
export function meanSquares(first: TermWave, second: TermWave, scratch: Float64Array): [number, number] {
  const [a, b] = [first.draws.length, second.draws.length];
  let [between, within] = [0, 0];
  for (const { terms, counts } of [first, second]) {
    const [draws, sign] = terms === first.terms ? [a, 1] : [b, -1];
    for (let at = 0; at < terms.length; at++) {
      scratch[terms[at]!]! += (sign * counts[at]!) / draws;
      within += counts[at]! * (1 - counts[at]! / draws);
    }
  }
  for (const { terms } of [first, second]) {
    for (let at = 0; at < terms.length; at++) {
      between += scratch[terms[at]!]! ** 2;
      scratch[terms[at]!] = 0;
    }
  }
  return a + b > 2 ? [between / (1 / a + 1 / b), within / (a + b - 2)] : [0, 0];
}
