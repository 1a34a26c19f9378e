import { firstContentWord, lastContentWord, leadIn, restOfClause } from './context.js';
import { type Fact, listOf, matchAt } from './fact.js';

/** Prefixes that negate, each with the words in which it does: "unsafe" is "not safe", but "union" is not. */
const PREFIXES = {
  un: `able acceptable affected authori[sz]ed available aware changed clear healthy lawful likely necessary related
    reliable safe stable successful suitable supported true`,
  in: 'accurate active applicable appropriate compatible complete correct effective eligible secure sufficient valid',
  im: 'possible',
  il: 'legal',
  ir: 'relevant reversible',
  dis: 'allowed agrees? approved',
  'non-?': 'refundable returnable toxic transferable',
};
const PREFIXED = Object.entries(PREFIXES).map(
  ([prefix, words]) => `${prefix}(?=(?:${listOf(words).join('|')})\\b)`,
);
const WORDS =
  'no(?:t|ne|r|body|thing|where)?|never|neither|can(?:no)?t|without|hardly|rarely|seldom|lacks?|fail(?:s|ed) to|prohibited|forbidden|banned|(?:wo|do|does|is|are)nt';
const NEGATOR = new RegExp(`\\b(?:(?:${WORDS})\\b|${PREFIXED.join('|')})|n't\\b`, 'g');

/** Set phrases that deny nothing, double negatives, and bounds such as "no more than", which are read with their number. */
const IDIOM =
  /(?:not|no|n't|never|without) (?:only|just|problem|worries|worry|doubt|a doubt|matter|hesitate|to worry|forget|(?:more|less|fewer|later|earlier|longer) than)\b|(?<=\bor )not\b|no\. ?\d|not(?= least| (?:un|im|il)(?:safe|likely|possible|legal))|(?<=\bnot )(?:un|im|il)(?:safe|likely|possible|legal)/y;

/** A negation, with the stems of the words on each side of it. */
export interface Denial {
  fact: Fact;
  stems: string[];
}

const stemOf = (word: string): string => (word.length > 4 ? word.replace(/(?:ing|ed|es|e|s)$/, '') : word);

const PHRASE = /[^\s.,;:!?]{0,30}(?: [^\s.,;:!?]{1,30}){0,2}/y;
const NUMBER = / \W?(\d+)/y;

/** Each negation of an English text in lower case, both with the word that it denies and with the word before it too. */
export function readDenials(text: string): Denial[] {
  const denials: Denial[] = [];
  for (let match, end = 0; (match = matchAt(NEGATOR, text, end));) {
    const { 0: negator, index } = match;
    end = index + negator.length;
    if (matchAt(IDIOM, text, index)) continue;
    const start = negator === "n't" ? Math.max(index - 6, text.lastIndexOf(' ', index) + 1) : index;
    const [lead, label] = [leadIn(text, start), matchAt(PHRASE, text, start)![0]];
    const add = (stems: string[]) =>
      denials.push({ stems, fact: { kind: 'negation', key: `not ${stems.join(' ')}`, label, lead } });
    const denied = firstContentWord(restOfClause(text, end)) ?? matchAt(NUMBER, text, end)?.[1];
    const stems = [lastContentWord(lead), denied].filter((word) => word !== undefined).map(stemOf);
    if (stems.length === 2) add(stems.slice(1));
    // "You can't do it" has only filler, which must then serve.
    add(stems.length > 0 ? stems : (`${lead}${restOfClause(text, end)}`.match(/[a-z]+/g) ?? []));
  }
  return denials;
}

const JOINT = ' (?:and|but|while|whereas|although|because) ';
const CLAUSE_AROUND = new RegExp(
  `(?<=((?:(?<!${JOINT})[^.,;:!?\\n]){0,200}))((?:(?!${JOINT})[^.,;:!?\\n]){0,200})(\\?)?`,
  'y',
);

/** Whether a clause of a lower-case text holds all these stems, and neither denies nor asks. */
export function affirms(text: string, stems: readonly string[]): boolean {
  const last = stems.at(-1);
  if (last === undefined || !stems.every((stem) => text.includes(stem))) return false;
  for (let at = text.indexOf(last); at >= 0; at = text.indexOf(last, at + 1)) {
    if (/\w/.test(text[at - 1] ?? '')) continue;
    const [, before, after, question] = matchAt(CLAUSE_AROUND, text, at)!;
    const clause = before! + after!;
    if (!question && stems.every((stem) => clause.includes(stem)) && clause.search(NEGATOR) < 0) return true;
  }
  return false;
}
