import { readOptions, readStance } from './choices.js';
import { readCodes, readFields } from './codes.js';
import { DATE_WORDS, readDate } from './dates.js';
import { type Fact, matchAt } from './fact.js';
import { readNames } from './names.js';
import { type Denial, readDenials } from './negation.js';
import { HAN_NUMERALS, NUMBER_WORDS } from './numerals.js';
import { plainText } from './plain-text.js';
import { readQuantities } from './quantities.js';

const FIGURE = new RegExp(
  `[\\d${HAN_NUMERALS}]|\\b(?:${[...NUMBER_WORDS, ...DATE_WORDS].join('|').toLowerCase()})(?:(?<=day)s)?\\b`,
  'g',
);
// Digits in a name, as in "utf8", are no number. Those of "v2", "3x4" and "B12" are.
const IN_NAME = /(?<=[a-z_])(?<!\bv|\dx)\d\w*/y;
const AFTER_BARE_POINT = /(?<=(?:^|[ $(-])\.)\d/y;

/** The numbers, dates and times of a text, in one pass. */
function readFigures(text: string, lowerCase: string): Fact[] {
  const facts: Fact[] = [];
  let from = 0;
  for (let match; (match = matchAt(FIGURE, lowerCase, from));) {
    const { index } = match;
    const name = matchAt(IN_NAME, text, index);
    const at = matchAt(AFTER_BARE_POINT, text, index) ? index - 1 : index;
    const found = name ? undefined : (readDate(text, at) ?? readQuantities(text, at));
    if (found) facts.push(...found.value);
    from = found?.end ?? index + (name ?? match)[0].length;
  }
  return facts;
}

/** All that one answer states. */
export class Statement {
  /** The facts that always count, by key. */
  readonly facts = new Map<string, Fact>();
  /** The others, by topic. Null where the answer says two things on one, as of "price" in a table. */
  readonly claims = new Map<string, Fact | null>();
  readonly denials: Denial[];
  readonly lowerCase: string;

  constructor(answer: string) {
    const text = plainText(answer);
    this.lowerCase = text.toLowerCase();
    const stance = readStance(text);
    this.denials = readDenials(this.lowerCase);
    const found = [readFigures(text, this.lowerCase), readOptions(text), stance, readFields(this.lowerCase)];
    for (const facts of found) for (const fact of facts) this.add(fact);
    const negation = this.denials[0]?.fact ?? stance.find(({ key }) => key === 'no');
    if (negation) this.add({ kind: 'negation', key: 'not', label: negation.label, lead: negation.lead });

    // The wording test cannot see an answer as short as "ok" or an emoji.
    const bare = text.length < 10 ? text.replace(/[\s.!。]/g, '').toLowerCase() : '';
    if (this.isEmpty && bare !== '' && [...bare].length <= 2)
      this.add({ kind: 'option', key: bare, label: bare, lead: 'answer' });
    for (const name of readNames(text)) this.add(name);
    for (const code of readCodes(text)) if (!this.facts.has(`option ${code.key}`)) this.add(code);
  }

  private add(fact: Fact): void {
    const { key, topic } = fact;
    if (topic !== undefined) {
      const earlier = this.claims.get(topic);
      this.claims.set(topic, earlier === undefined || earlier?.key === key ? fact : null);
    } else if (!this.facts.has(key)) this.facts.set(key, fact);
  }

  get isEmpty(): boolean {
    return this.facts.size + this.claims.size === 0;
  }
}
