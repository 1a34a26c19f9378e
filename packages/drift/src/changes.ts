import { compareText, truncate } from '@floor/core';
import type { Segment, Turnover } from './findings.js';
import type { Tally } from './result.js';
import { TOLERANCE } from './settings.js';
import { markWords } from './similarity/words.js';

// A smaller change in the share of draws that hold a word lets ordinary rewording through.
const LEAST_SHIFT = 0.75;
const MOST_TALLIED = 20;
const LONGEST_EXAMPLE = 3000;

type Draws = readonly { keys(): Iterable<string> }[];

interface Side {
  draws: number;
  /** For each word or domain, the number of draws that hold it. */
  holders: Map<string, number>;
}

function sideOf(draws: Draws): Side {
  const holders = new Map<string, number>();
  for (const draw of draws) for (const name of draw.keys()) holders.set(name, (holders.get(name) ?? 0) + 1);
  return { draws: draws.length, holders };
}

/** The words or domains that came and went between two waves, the clearest first. */
export function turnover(early: Draws, late: Draws): Turnover {
  const [before, after] = [sideOf(early), sideOf(late)];
  return { came: favoured(after, before), went: favoured(before, after) };
}

/** What is far commoner on one side, or is in most of its draws (at least three) and never on the other. */
function favoured(side: Side, other: Side): string[] {
  const found: { name: string; shift: number }[] = [];
  for (const [name, count] of side.holders) {
    if (2 * count <= side.draws) continue;
    const elsewhere = other.holders.get(name) ?? 0;
    const shift = count / side.draws - elsewhere / other.draws;
    if (shift >= LEAST_SHIFT - TOLERANCE || (elsewhere === 0 && count >= 3)) found.push({ name, shift });
  }
  return found.sort((a, b) => b.shift - a.shift).map(({ name }) => name);
}

export const shorten = ({ came, went }: Turnover): Turnover => ({
  came: came.slice(0, 12),
  went: went.slice(0, 12),
});

/** Counts the cells that each word or domain came to and went from. */
export class TurnoverCounts {
  private readonly counts = { came: new Map<string, number>(), went: new Map<string, number>() };

  add(cell: Turnover): void {
    for (const way of ['came', 'went'] as const) {
      for (const name of cell[way]) this.counts[way].set(name, (this.counts[way].get(name) ?? 0) + 1);
    }
  }

  /** The commonest of those that go mainly one way. */
  tally(): Tally {
    const top = (way: Map<string, number>, otherWay: Map<string, number>): Tally['came'] =>
      [...way]
        .filter(([name, cells]) => cells > 2 * (otherWay.get(name) ?? 0))
        .map(([name, cells]) => ({ name, cells }))
        .sort((a, b) => b.cells - a.cells || compareText(a.name, b.name))
        .slice(0, MOST_TALLIED);
    const { came, went } = this.counts;
    return { came: top(came, went), went: top(went, came) };
  }
}

/** The start of an answer, with these words marked. */
export function excerpt(text: string, words: readonly string[]): Segment[] {
  return markWords(truncate(text, LONGEST_EXAMPLE), new Set(words));
}
