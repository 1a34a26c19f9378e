import { type Row, toNumber, toText } from '@floor/core';
import {
  bracketedIn,
  matchesIn,
  type Mention,
  objectsIn,
  ownRatings,
  type Rating,
  ratingOf,
  readable,
} from '@floor/results';

/** What a judge said of two answers, by slot. */
export interface Comparison {
  ratings?: [a: Rating, b: Rating];
  winner?: 'A' | 'B' | 'tie';
}

/** `[[A]]`, `[[B]]` and `[[C]]` for a tie, as MT-Bench asks for them, and Arena-Hard's `[[A>B]]`. */
const BRACKETED_VERDICT = /\[\[ *([ABC]|tie|[AB] *(?:[<>]{1,2}|=) *[AB]) *\]\]/gi;
const BRACKETED_PAIR = /\[\[ *(-?[\d.]+) *(?:,|\], *\[) *(-?[\d.]+) *\]\]/g;
const SIDE_WORDS = /scores?|ratings?|answer|assistant|response|model|[\s_-]/gi;

function winnerNamed(value: unknown): Comparison['winner'] {
  const word = toText(value)?.replace(SIDE_WORDS, '').toUpperCase() ?? '';
  if (/^(?:A|A>+B|B<+A)$/.test(word)) return 'A';
  if (/^(?:B|B>+A|A<+B)$/.test(word)) return 'B';
  return /^(?:C|TIE|DRAW|A=B|B=A)$/.test(word) ? 'tie' : undefined;
}

const axisNames = (rating: Rating) => (typeof rating === 'number' ? '' : Object.keys(rating).sort().join());

function comparisonOf(object: Row): Comparison | undefined {
  const members = Object.entries(object);
  const member = (name: RegExp) => members.find(([key]) => name.test(key.replace(SIDE_WORDS, '')))?.[1];
  const [a, b] = [member(/^a$/i), member(/^b$/i)].map(ratingOf);
  const winner = winnerNamed(member(/^(?:winner|verdict|better)$/i));
  if (a !== undefined && b !== undefined && axisNames(a) === axisNames(b)) return { ratings: [a, b], winner };
  const nested = member(/^$/);
  const inner = typeof nested === 'object' && nested !== null ? comparisonOf(nested as Row) : undefined;
  return inner ? { ...inner, winner: inner.winner ?? winner } : winner && { winner };
}

function comparisonMatched(groups: string[]): Comparison | undefined {
  const [a, b] = groups.map(toNumber).filter((number) => number !== undefined);
  const winner = groups.map(winnerNamed).find(Boolean);
  return a !== undefined && b !== undefined ? { ratings: [a, b], winner } : winner && { winner };
}

/** The judge's own scores for two answers, its verdict, or both. */
export function comparisonIn(
  text: string,
  pattern?: RegExp,
  graded: readonly string[] = [],
): Comparison | undefined {
  const lastMatch = (pattern: RegExp) =>
    ownRatings(text, (text) => readable(matchesIn(text, pattern), comparisonMatched), graded)?.[0];
  const lastTwo = (find: (text: string) => Mention<number>[]) =>
    ownRatings(text, find, graded, 2) as [number, number] | undefined;
  if (pattern) {
    const ratings = lastTwo((text) => readable(matchesIn(text, pattern), ([number]) => toNumber(number)));
    return lastMatch(pattern) ?? (ratings && { ratings });
  }
  const object = ownRatings(text, (text) => readable(objectsIn(text), comparisonOf), graded)?.[0];
  const ratings = object?.ratings ?? lastMatch(BRACKETED_PAIR)?.ratings ?? lastTwo(bracketedIn);
  const winner = object?.winner ?? lastMatch(BRACKETED_VERDICT)?.winner;
  return (ratings ?? winner) ? { ratings, winner } : undefined;
}
