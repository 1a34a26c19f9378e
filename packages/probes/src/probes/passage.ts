import { UNSPACED_SCRIPTS } from '@floor/core';

/** What Python's `str.isspace` accepts, as the inside of a character class. JavaScript's `\s` differs. */
export const SPACE = '\\t-\\r\\x1c- \\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000';

/** One way to cut a text up. Each pattern is global, and is only ever used through `String.match`. */
export interface Dialect {
  name: 'published' | 'unicode';
  tidy: (text: string) => string;
  word: RegExp;
  token: RegExp;
  /** Runs of capitals, runs of digits, and single marks. */
  shape: RegExp;
  /** Neither a part of a word nor a space. */
  punctuation: RegExp;
  /** The score of a word's lower-cased first letter. */
  initial: (letter: string) => number;
}

/** FLOOR's reading: words as Python's `\w+`, and tokens of ASCII letters only. @internal */
export const PUBLISHED: Dialect = {
  name: 'published',
  tidy: (text) => text,
  word: /[\p{L}\p{N}_]+/gu,
  token: /[A-Za-z]+(?:'[A-Za-z]+)?|\p{Nd}+/gu,
  shape: new RegExp(`[A-Z]{2,}|\\p{Nd}+|[^\\p{L}\\p{N}_${SPACE}]`, 'gu'),
  punctuation: new RegExp(`[^\\p{L}\\p{N}${SPACE}]`, 'gu'),
  initial: (letter) => (/^[a-z]$/.test(letter) ? letter.charCodeAt(0) - 96 : 0),
};

const LETTERS = `[[\\p{L}\\p{M}]--[${UNSPACED_SCRIPTS}]]+`;
const UNICODE_TOKEN = new RegExp(
  `${LETTERS}(?:'${LETTERS})?|\\p{N}+|[[${UNSPACED_SCRIPTS}]&&\\p{L}]\\p{M}*`,
  'gv',
);

/** Any script. Where a script has no spaces, each character is a token. @internal */
export const UNICODE: Dialect = {
  name: 'unicode',
  tidy: (text) => text.replace(/[’ʼ]/g, "'"),
  word: UNICODE_TOKEN,
  token: UNICODE_TOKEN,
  shape: new RegExp(`\\p{Lu}{2,}|\\p{Nd}+|[^\\p{L}\\p{M}\\p{N}_${SPACE}]`, 'gu'),
  punctuation: new RegExp(`[^\\p{L}\\p{M}\\p{N}${SPACE}]`, 'gu'),
  initial: (letter) => (/^\p{L}/u.test(letter) ? letter.codePointAt(0)! : 0),
};

export const DIALECTS: Record<Dialect['name'], Dialect> = { published: PUBLISHED, unicode: UNICODE };

/** A text's length in code points. @internal */
export function lengthOf(text: string): number {
  return text.length - (text.match(/[\uD800-\uDBFF][\uDC00-\uDFFF]/g)?.length ?? 0);
}

/** A text that many probes read, so that it is cut up once. @internal */
export class Passage {
  readonly text: string;
  private cutTokens: readonly string[] | undefined;
  private cutLowerTokens: readonly string[] | undefined;
  private cutWords: readonly string[] | undefined;
  private cutVocabulary: ReadonlySet<string> | undefined;
  private joined: string | undefined;

  constructor(
    text: string,
    readonly dialect: Dialect = UNICODE,
  ) {
    this.text = dialect.tidy(text);
  }

  get tokens(): readonly string[] {
    return (this.cutTokens ??= this.matches(this.dialect.token));
  }

  get lowerTokens(): readonly string[] {
    return (this.cutLowerTokens ??= this.tokens.map((token) => token.toLowerCase()));
  }

  get words(): readonly string[] {
    const { word, token } = this.dialect;
    return (this.cutWords ??= word === token ? this.tokens : this.matches(word));
  }

  get vocabulary(): ReadonlySet<string> {
    return (this.cutVocabulary ??= new Set(this.lowerTokens));
  }

  /** How many distinct tokens two texts have in common. */
  sharedTokens(other: Passage): number {
    let shared = 0;
    for (const token of this.vocabulary) if (other.vocabulary.has(token)) shared++;
    return shared;
  }

  /** Whether another text's tokens stand in this one, in a row. */
  contains(other: Passage): boolean {
    this.joined ??= ` ${this.lowerTokens.join(' ')} `;
    return other.tokens.length > 0 && this.joined.includes(` ${other.lowerTokens.join(' ')} `);
  }

  /** The Jaccard index of two texts' tokens. */
  similarity(other: Passage): number {
    const shared = this.sharedTokens(other);
    return shared / Math.max(1, this.vocabulary.size + other.vocabulary.size - shared);
  }

  matches(pattern: RegExp): readonly string[] {
    return this.text.match(pattern) ?? [];
  }
}
