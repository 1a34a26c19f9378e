import { exp, normalCdf, sum } from '@floor/stats';
import type { BenchmarkRow } from '../benchmark/benchmark.js';
import { placeName } from '../benchmark/own-letters.js';

/** Where the right options stand. This describes the key; the verdict comes from the position probes. */
export interface AnswerPlaces {
  /** The rows whose answer is in each place. */
  counts: number[];
  /** The best solver that always gives one letter. */
  best: { place: string; accuracy: number };
  /** Pearson's test against an even key. */
  chiSquare: number;
  p: number;
}

/** P(χ² ≥ x), by the recurrence in Abramowitz and Stegun, 26.4.8. */
function chiSquareTail(x: number, degrees: number): number {
  const isOdd = degrees % 2 === 1;
  let tail = isOdd ? 2 * normalCdf(-Math.sqrt(x)) : 0;
  let term = exp(-x / 2) * (isOdd ? Math.sqrt((2 * x) / Math.PI) : 1);
  for (let step = isOdd ? 3 : 2; step <= degrees; step += 2) {
    tail += term;
    term *= x / step;
  }
  return Math.min(1, Math.max(Number.MIN_VALUE, tail));
}

export function answerPlaces(rows: readonly BenchmarkRow[]): AnswerPlaces {
  const counts: number[] = [];
  const expected: number[] = [];
  for (const { texts, answer } of rows) {
    for (const place of texts.keys()) {
      counts[place] = (counts[place] ?? 0) + Number(place === answer);
      expected[place] = (expected[place] ?? 0) + 1 / texts.length;
    }
  }
  const chiSquare = sum(counts.map((count, place) => (count - expected[place]!) ** 2 / expected[place]!));
  const most = Math.max(...counts);
  const best = { place: placeName(counts.indexOf(most)), accuracy: most / rows.length };
  return { counts, best, chiSquare, p: chiSquareTail(chiSquare, counts.length - 1) };
}
