import { UNSPACED_SCRIPTS } from '@floor/core';
import { roomFor } from '../features/feature-sink.js';
import { PairIds } from '../features/pair-ids.js';

/** Texts cut into tokens: words, single marks, and any spacing other than one space between two tokens. */
export interface Tokens {
  /** Text t has the tokens from `starts[t]` up to `starts[t + 1]`. */
  starts: Uint32Array;
  /** Each token's type, which is its exact spelling, by number. */
  types: Uint32Array;
  spellings: string[];
  /** Each type's term, which is its spelling in lower case, by number. */
  termOf: Uint32Array;
  termCount: number;
  /** 1 for the types that are words or numbers. */
  isWord: Uint8Array;
}

const [LETTER, SPACE, ALONE] = [1, 2, 3];
const LETTERS = `[[\\p{L}\\p{M}\\p{N}]--[${UNSPACED_SCRIPTS}]]`;
const IS_LETTER = new RegExp(LETTERS, 'v');

/** A word or a mark, as `tokenize` cuts them. @internal */
export const TOKEN = new RegExp(`${LETTERS}+(?:['’]${LETTERS}+)*|\\S`, 'gv');

/** A token as it is compared with others. @internal */
export const termFrom = (spelling: string): string => spelling.toLowerCase().replaceAll('’', "'");

const kinds = new Uint8Array(0x110000);

function classify(point: number): number {
  const character = String.fromCodePoint(point);
  return (kinds[point] = IS_LETTER.test(character) ? LETTER : /\s/.test(character) ? SPACE : ALONE);
}

function kindAt(text: string, at: number): number {
  if (at >= text.length) return 0;
  const point = text.codePointAt(at)!;
  return kinds[point]! || classify(point);
}

/** Numbers tokens by two hashes of their characters, so that a string is made only for a new type. */
class Tokenizer {
  types: Uint32Array = new Uint32Array(1 << 12);
  size = 0;
  readonly spellings: string[] = [];
  private readonly ids = new PairIds();

  add(text: string): void {
    this.types = roomFor(this.types, this.size + text.length, 1.5);
    const { types, ids, spellings } = this;
    const { length } = text;
    let { size } = this;
    for (let at = 0; at < length;) {
      let start = at;
      let kind = kindAt(text, at);
      let first = 0;
      let second = 0;
      if (at > 0 && text.charCodeAt(at) === 32) {
        const next = kindAt(text, at + 1);
        // A mark keeps the space before it, since "word ." and "word." can tell two writers apart.
        if (next === LETTER) start = ++at;
        else if (next === ALONE) first = ++at - start;
        if (at > start || next === LETTER) kind = next;
      }
      for (;;) {
        const point = text.codePointAt(at)!;
        first = Math.imul(first ^ point, 0x01000193) + 0x3c6ef372;
        second = Math.imul(second + point, 0x2c1b3c6d) ^ (second >>> 13);
        at += point > 0xffff ? 2 : 1;
        if (kind === ALONE || at >= length) break;
        if (kindAt(text, at) === kind) continue;
        const unit = text.charCodeAt(at);
        if (kind !== LETTER || (unit !== 0x27 && unit !== 0x2019) || kindAt(text, at + 1) !== LETTER) break;
      }
      const type = (types[size++] = ids.idOf(first | 0, second));
      if (type === spellings.length) spellings.push(text.slice(start, at));
    }
    this.size = size;
  }
}

/** Cuts texts into tokens, in any script. Where a script has no spaces, each character is a token. */
export function tokenize(texts: readonly string[]): Tokens {
  const tokenizer = new Tokenizer();
  const starts = new Uint32Array(texts.length + 1);
  texts.forEach((text, index) => {
    tokenizer.add(text);
    starts[index + 1] = tokenizer.size;
  });
  const { spellings } = tokenizer;
  const terms = new Map<string, number>();
  const numberOf = (term: string): number => terms.get(term) ?? terms.set(term, terms.size).size - 1;
  const termOf = new Uint32Array(spellings.map((spelling) => numberOf(termFrom(spelling))));
  const isWord = new Uint8Array(spellings.map((spelling) => Number(/[\p{L}\p{N}]/u.test(spelling))));
  const types = tokenizer.types.subarray(0, tokenizer.size);
  return { starts, types, spellings, termOf, termCount: terms.size, isWord };
}
