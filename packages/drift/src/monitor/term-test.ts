// Whether some term came or went in one cell: Fisher's exact test of some waves' draws against all the others.

import { log } from '@floor/stats';
import { Pool, type Series, type TermWave } from './series.js';

/** A term whose share moves less is never the cell's clearest change by enough to matter. */
const LEAST_SHIFT = 0.3;

export const WORTH_KEEPING = log(0.05);

/** The clearest change of one cell. */
export interface Hit {
  term: number;
  /** The logarithm of its one-sided p-value. */
  logP: number;
  /** The looks at which it begins and ends. */
  from: number;
  to: number;
  /** Whether it is in all the draws on one side, and in none on the other. */
  isTotal: boolean;
}

const logFactorials = [0];
function logChoose(all: number, some: number): number {
  while (logFactorials.length <= all) logFactorials.push(logFactorials.at(-1)! + log(logFactorials.length));
  return logFactorials[all]! - logFactorials[some]! - logFactorials[all - some]!;
}

/** The hypergeometric tail beyond `held` of `draws`, on the side that it lies; 0 if it is plainly above `worst`. */
function logTail(held: number, draws: number, holders: number, all: number, worst: number): number {
  if (held * all < holders * draws) return logTail(draws - held, draws, all - holders, all, worst);
  const first = logChoose(holders, held) + logChoose(all - holders, draws - held) - logChoose(all, draws);
  if (first >= worst) return 0;
  let total = 1;
  for (let count = held, ratio = 1; count < Math.min(draws, holders); count++)
    total += ratio *=
      ((holders - count) * (draws - count)) / ((count + 1) * (all - holders - draws + count + 1));
  return first + log(total);
}

/** The least p-value that so many draws allow. */
export const leastLogP = (draws: number, all: number): number => -logChoose(all, draws);

/** The terms that enough draws hold, and enough lack, to show a change. The test is corrected for their number (Tarone, 1990). */
export function testableTerms({ counts, draws, seen }: Pool, least: number): number[] {
  const terms: number[] = [];
  for (let term = 0; term < seen; term++)
    if (counts[term]! >= least && draws - counts[term]! >= least) terms.push(term);
  return terms;
}

/** Of these terms, the one that sets a window of waves furthest apart from the rest of the pool. */
export function clearestTerm(window: TermWave[], pool: Pool, terms: number[]): Hit | undefined {
  const own = window.reduce((some, wave) => some.add(wave), new Pool(pool.seen));
  let best: Hit | undefined;
  for (const term of terms) {
    const [held, holders] = [own.counts[term]!, pool.counts[term]!];
    const shift = Math.abs(held / own.draws - (holders - held) / (pool.draws - own.draws));
    const logP =
      shift < LEAST_SHIFT ? 0 : logTail(held, own.draws, holders, pool.draws, best?.logP ?? WORTH_KEEPING);
    if (logP < (best?.logP ?? WORTH_KEEPING))
      best = { term, logP, from: window[0]!.look, to: window.at(-1)!.look, isTotal: shift === 1 };
  }
  return best;
}

/** The run of waves, among the latest, that best explains a term's change. */
export function datedHit(hit: Hit, waves: Series['waves'], pool: Pool): Hit {
  const held = waves.map(({ terms, counts }) => counts[terms.indexOf(hit.term)] ?? 0);
  let best = hit;
  for (let from = 0; from < waves.length; from++) {
    for (let [to, count, draws] = [from, 0, 0]; to < waves.length; to++) {
      count += held[to]!;
      draws += waves[to]!.draws.length;
      const logP = logTail(count, draws, pool.counts[hit.term]!, pool.draws, best.logP);
      if (logP < best.logP - 1e-9) best = { ...hit, logP, from: waves[from]!.look, to: waves[to]!.look };
    }
  }
  return { ...best, logP: hit.logP };
}
