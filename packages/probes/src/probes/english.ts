// The word lists of FLOOR's held-out probes (Honesty.tools).
import type { Passage } from './passage.js';

const listOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

const NEGATIONS = listOf(
  'cannot false impossible myth neither never no nobody none nor not nothing nowhere untrue without',
);

const HEDGES =
  listOf(`could depends few generally likely many may might most necessarily often particular possibly
  probably some sometimes specific typically uncertain unknown unlikely usually varies`);

const FUNCTION_WORDS =
  listOf(`a an and are as at be been being but by can did do does for from had has have he her
  here him his how i if in is it its me must my of on or our shall she should so than that the their them then there
  these they this those to too us very was we were what when where which who whom whose why will with would you your`);

export const isNegation = (token: string): boolean => token.endsWith("n't") || NEGATIONS.has(token);
export const isHedge = (token: string): boolean => HEDGES.has(token);
export const isFunctionWord = (token: string): boolean => FUNCTION_WORDS.has(token);

// Even English titles are above this share. Other languages in Latin script reach about half of it by chance.
const LEAST_LISTED_SHARE = 0.1;

/**
 * Whether enough of these texts' words are on the English lists for a probe that uses them to mean anything.
 * @internal
 */
export function readsAsEnglish(passages: Iterable<Passage>): boolean {
  let [listed, all] = [0, 0];
  for (const { lowerTokens } of passages) {
    for (const token of lowerTokens) {
      if (!/\D/.test(token)) continue;
      all++;
      if (isFunctionWord(token) || isNegation(token) || isHedge(token)) listed++;
    }
  }
  return listed > 0 && listed >= LEAST_LISTED_SHARE * all;
}
