import { ENGLISH_STOPWORDS } from '../similarity/stopwords.js';
import { leadIn, restOfClause } from './context.js';
import { DATE_WORDS } from './dates.js';
import { type Fact, listOf } from './fact.js';

/** A word of three letters or more with a capital, or a run of them. */
const NAME = /(?<![\p{L}\d'-])\p{Ll}?\p{Lu}\p{L}{2,}(?: \p{Lu}\p{L}+)*(?![\p{L}\d])/gu;
const NO_NAME = new Set([
  ...ENGLISH_STOPWORDS,
  ...DATE_WORDS.map((word) => word.toLowerCase()),
  ...listOf('yes not true false answer option step note sure okay usd eur gbp'),
]);

/**
 * The names in a text, by their capitals and with no list. A paraphrase may add or drop one, so each counts only where
 * another answer has another name after the same words, or at the start of a sentence before the same ones.
 */
export function readNames(text: string): Fact[] {
  if (!/\p{Lu}/u.test(text)) return [];
  return [...text.matchAll(NAME)].flatMap(({ 0: label, index }) => {
    const [lead, rest] = [leadIn(text, index), restOfClause(text, index + label.length)];
    const before = /(?:\p{L}+ )?\p{L}+[ :]+$/u.exec(lead)?.[0];
    const isPlaced = before !== undefined || /^ \S+ \S/.test(rest) || text.trim().length <= label.length + 1;
    const topic = before === undefined ? `name #${rest}` : `name ${before.toLowerCase()}#`;
    return isPlaced && !NO_NAME.has(label.toLowerCase())
      ? { kind: 'name' as const, key: `name ${label.toLowerCase()}`, label, lead, topic }
      : [];
  });
}
