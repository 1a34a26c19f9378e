import { compareText } from '@floor/core';
import type { Turnover } from './findings.js';
import type { Tally } from './result.js';
import { TOLERANCE } from './settings.js';

// A smaller change in the share of draws that hold a word lets ordinary rewording through.
const LEAST_SHIFT = 0.75;
const MOST_TALLIED = 20;

type Draws = readonly { keys(): Iterable<string> }[];

/** For each word or domain, the number of draws that hold it. */
function holdersIn(draws: Draws): Map<string, number> {
  const holders = new Map<string, number>();
  for (const draw of draws) for (const name of draw.keys()) holders.set(name, (holders.get(name) ?? 0) + 1);
  return holders;
}

/** The words or domains that came and went between two waves, the clearest first. */
export function turnover(early: Draws, late: Draws): Turnover {
  const [before, after] = [holdersIn(early), holdersIn(late)];
  /** What is far commoner on one side, or is in most of its draws (at least three) and never on the other. */
  const favoured = (side: typeof before, draws: number, other: typeof before, others: number): string[] => {
    const found: { name: string; shift: number }[] = [];
    for (const [name, count] of side) {
      if (2 * count <= draws) continue;
      const shift = count / draws - (other.get(name) ?? 0) / others;
      if (shift >= LEAST_SHIFT - TOLERANCE || (!other.has(name) && count >= 3)) found.push({ name, shift });
    }
    return found.sort((a, b) => b.shift - a.shift).map(({ name }) => name);
  };
  const came = favoured(after, late.length, before, early.length);
  return { came, went: favoured(before, early.length, after, late.length) };
}

export const shorten = ({ came, went }: Turnover): Turnover => ({
  came: came.slice(0, 12),
  went: went.slice(0, 12),
});

/** The commonest of the words or domains that go mainly one way, with the cells that each came to or went from. */
export function tallyOf(cells: readonly Turnover[]): Tally {
  const counted = (way: keyof Turnover): Map<string, number> =>
    holdersIn(cells.map((cell) => new Set(cell[way])));
  const [came, went] = [counted('came'), counted('went')];
  const top = (way: Map<string, number>, otherWay: Map<string, number>): Tally['came'] =>
    Array.from(way, ([name, count]) => ({ name, cells: count }))
      .filter(({ name, cells: count }) => count > 2 * (otherWay.get(name) ?? 0))
      .sort((a, b) => b.cells - a.cells || compareText(a.name, b.name))
      .slice(0, MOST_TALLIED);
  return { came: top(came, went), went: top(went, came) };
}
