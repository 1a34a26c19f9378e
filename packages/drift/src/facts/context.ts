import { ENGLISH_STOPWORDS } from '../similarity/stopwords.js';
import { listOf, matchAt } from './fact.js';

const LEAD_IN = /(?<=([^\d.!?;\n。]{0,48}))/y;
const REST_OF_CLAUSE = /[^\d.,!?;:\n。、]{0,40}/y;

/** The text before a place, back to the sentence's start or the last number. */
export const leadIn = (text: string, at: number): string => matchAt(LEAD_IN, text, at)![1]!;

/** The text after a place, up to the clause's end or the next number. */
export const restOfClause = (text: string, at: number): string => matchAt(REST_OF_CLAUSE, text, at)![0];

const FILLER = new Set([
  ...ENGLISH_STOPWORDS,
  ...listOf(`a am an as at be by do he if in is it me my of on or so to up us we
    actually always approximately currently generally longer now only really roughly still typically usually`),
]);
const WORD = /[a-z\u00c0-\u1fff][a-z\u00c0-\u1fff'-]*|[\u3040-\ud7ff]+/g;

const wordsOf = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];
const isContent = (word: string): boolean => !FILLER.has(word);

export const firstContentWord = (text: string): string | undefined => wordsOf(text).find(isContent);
export const lastContentWord = (text: string): string | undefined => wordsOf(text).findLast(isContent);

/** What a lead-in is about: its last word that is no filler, with the word before if that is none either. */
export function subjectOf(lead: string): string {
  const words = wordsOf(lead);
  const last = words.findLastIndex(isContent);
  return words.filter((word, at) => (at === last || at === last - 1) && isContent(word)).join(' ');
}

const NEXT_IN_LIST = /[ ,]{0,3}(?:(?:and|or) )?[$€£¥₹-]?\d/y;
const SAYS_SOMETHING = /[a-z\u00c0-\u1fff]{4}|[\u3040-\ud7ff]{2}/i;

/**
 * The words around a figure, as a topic: the same words around another figure are a change, even if both figures
 * occur elsewhere in the answers. A member of a list has none, since a list's order is no fact.
 */
export function slotOf(lead: string, text: string, end: number): string | undefined {
  if (!SAYS_SOMETHING.test(lead) || matchAt(NEXT_IN_LIST, text, end)) return undefined;
  return `${lead.trimStart()}#${restOfClause(text, end)}`;
}
