import { compareText } from '@floor/core';
import type { Segment, Tally, Turnover } from './result.js';
import { TOLERANCE } from './settings.js';
import { markWords } from './similarity/words.js';

// The share of draws that hold a word must change by this much. Less lets ordinary rewording through.
const LEAST_SHIFT = 0.75;
const MOST_TALLIED = 20;
const LONGEST_EXAMPLE = 3000;

type Draws = readonly ReadonlySet<string>[];

/** The words or domains that came and went between two waves, the clearest first. */
export function turnover(early: Draws, late: Draws): Turnover {
  // Shares are counted in units of 1 / (early × late), so that equal shifts are equal numbers.
  const shifts = new Map<string, number>();
  for (const draw of early) for (const name of draw) shifts.set(name, (shifts.get(name) ?? 0) - late.length);
  for (const draw of late) for (const name of draw) shifts.set(name, (shifts.get(name) ?? 0) + early.length);
  const least = LEAST_SHIFT * early.length * late.length - TOLERANCE;
  const clear = [...shifts]
    .filter(([, shift]) => Math.abs(shift) >= least)
    .sort(([, a], [, b]) => Math.abs(b) - Math.abs(a));
  return {
    came: clear.filter(([, shift]) => shift > 0).map(([name]) => name),
    went: clear.filter(([, shift]) => shift < 0).map(([name]) => name),
  };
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
  const start = [...text.slice(0, 2 * LONGEST_EXAMPLE)].slice(0, LONGEST_EXAMPLE).join('');
  return markWords(start.length < text.length ? `${start}…` : text, new Set(words));
}
