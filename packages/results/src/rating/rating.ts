import { type Row, toNumber } from '@floor/core';
import { matchesIn, type Mention, objectsIn } from './mentions.js';
import { ownRatings } from './own-words.js';

/** A number, or one for each axis. */
export type Rating = number | Record<string, number>;

/** @internal */
export const axesIn = (rating: Rating): number[] =>
  typeof rating === 'number' ? [rating] : Object.values(rating);

export const NUMBER = String.raw`[+−-]?\d+(?:[.,]\d+)?`;
/** `[[4]]`, as MT-Bench asks for it. */
const BRACKETED = new RegExp(String.raw`\[\[ *(${NUMBER}) *\]\]`, 'g');
const OVERALL = /^(?:(?:overall|final|total)[ _]?)?(?:scores?|ratings?|grade)$|^(?:overall|axes)$/i;

/** An axis that the judge left empty, or gave as `1/5` or `2-3`, must not drop out of the mean. */
const isUnratedAxis = (member: unknown): boolean =>
  member === null ||
  (typeof member === 'string' && /^(?:n\/?a|[\d.]+ ?(?:\/|out of|[-–]|to|or) ?[\d.]+)$/i.test(member.trim()));

/**
 * A JSON value's rating: its overall score if it names one, and otherwise each member that is a number.
 * @internal
 */
export function ratingOf(value: unknown): Rating | undefined {
  if (typeof value !== 'object' || value === null) return toNumber(value);
  if (Array.isArray(value)) return undefined;
  const members = Object.entries(value as Row);
  const overall = members.find(([key]) => OVERALL.test(key));
  if (overall) return ratingOf(overall[1]);
  if (members.some(([, member]) => isUnratedAxis(member))) return undefined;
  const axes = members.flatMap(([key, member]) => {
    const rating = ratingOf(member);
    return typeof rating === 'number' ? [[key, rating] as const] : [];
  });
  return axes.length > 0 ? Object.fromEntries(axes) : undefined;
}

/** The mentions that `read` can make something of. @internal */
export const readable = <From, To>(
  mentions: Mention<From>[],
  read: (value: From) => To | undefined,
): Mention<To>[] =>
  mentions.flatMap((mention) => {
    const value = read(mention.value);
    return value === undefined ? [] : [{ ...mention, value }];
  });

/** @internal */
export const bracketedIn = (text: string): Mention<number>[] =>
  readable(matchesIn(text, BRACKETED), ([number]) => toNumber(number));

/**
 * The judge's own rating of one answer: the pattern's last match, or else the last `[[N]]` or JSON object.
 * @internal
 */
export function ratingIn(text: string, pattern?: RegExp, graded: readonly string[] = []): Rating | undefined {
  const last = (find: (text: string) => Mention<Rating>[]) => ownRatings(text, find, graded)?.[0];
  if (pattern) return last((text) => readable(matchesIn(text, pattern), ([number]) => toNumber(number)));
  return last(bracketedIn) ?? last((text) => readable(objectsIn(text), ratingOf));
}
