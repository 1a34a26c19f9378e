import { isSpace } from '../bytes/ascii.js';
import { exactInteger, setKey } from '../record.js';

/** A number as its file spelt it, so that `1.0` stays apart from `1`. */
export class SpeltNumber {
  constructor(readonly text: string) {}
}

/** An object as the verbatim parser gives it. */
export type Members = Map<string, unknown>;

/** Where and why a text is not JSON. */
export class JsonSyntaxError extends Error {
  constructor(
    readonly expected: string,
    readonly offset: number,
  ) {
    super(`Expected ${expected} at offset ${offset}.`);
  }
}

// Python itself refuses to read an integer of more than 4,300 digits.
const NUMBER = /-?(?:0|[1-9]\d{0,4299})(?:\.\d+)?(?:[eE][+-]?\d+)?|NaN|-?Infinity/y;
// eslint-disable-next-line no-control-regex -- JSON forbids exactly these inside a string.
const END_OF_PLAIN_TEXT = /["\\\x00-\x1f]/g;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
const WORDS = Object.entries({ true: true, false: false, null: null });

export const isIntegerText = (text: string): boolean => /^-?\d+$/.test(text);

/** The number that a text spells: a `bigint` if it is whole and a `number` cannot hold it. */
export function numberOf(text: string): number | bigint {
  return text.length > 15 && isIntegerText(text) ? exactInteger(BigInt(text)) : Number(text);
}

/** A verbatim value as the ordinary parser would have given it. */
export function toPlain(value: unknown): unknown {
  if (value instanceof SpeltNumber) return numberOf(value.text);
  if (Array.isArray(value)) return value.map(toPlain);
  if (!(value instanceof Map)) return value;
  return Object.fromEntries(Array.from(value as Members, ([key, member]) => [key, toPlain(member)]));
}

/**
 * JSON as Python's `json` module reads it: RFC 8259 with NaN and Infinity, and integers of any size.
 * It does what `JSON.parse` cannot, which includes placing a fault in the same words in every engine.
 * If `verbatim`, objects are Maps, which keep keys like "1" in order, and numbers are SpeltNumbers.
 */
export class JsonParser {
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly verbatim = false,
  ) {}

  /** The text's only value. */
  whole(): unknown {
    const value = this.value();
    if (this.next() !== undefined) this.fail('nothing after the value');
    return value;
  }

  /** The text's values, one after another, as `jq` prints them. */
  sequence(): unknown[] {
    const values = [this.value()];
    while (this.next() === '{') values.push(this.value());
    if (this.next() !== undefined) this.fail('nothing after the value');
    return values;
  }

  private value(): unknown {
    const first = this.next();
    if (first === '"') return this.string();
    if (first === '{') return this.object();
    if (first === '[') return this.list();
    for (const [word, value] of WORDS) if (this.take(word)) return value;
    return this.number();
  }

  private object(): unknown {
    const object: Map<string, unknown> | Record<string, unknown> = this.verbatim ? new Map() : {};
    this.at++;
    if (this.take('}')) return object;
    do {
      if (this.next() !== '"') this.fail('a key in double quotes');
      const key = this.string();
      if (!this.take(':')) this.fail('a colon');
      if (object instanceof Map) object.set(key, this.value());
      else setKey(object, key, this.value());
    } while (this.take(','));
    return this.take('}') ? object : this.fail('a comma or }');
  }

  private list(): unknown[] {
    const list: unknown[] = [];
    this.at++;
    if (this.take(']')) return list;
    do list.push(this.value());
    while (this.take(','));
    return this.take(']') ? list : this.fail('a comma or ]');
  }

  private string(): string {
    const { text } = this;
    const start = this.at++;
    for (let escaped = false; ; escaped = true) {
      END_OF_PLAIN_TEXT.lastIndex = this.at;
      this.at = END_OF_PLAIN_TEXT.test(text) ? END_OF_PLAIN_TEXT.lastIndex - 1 : text.length;
      if (text[this.at] === '"') {
        const end = ++this.at;
        return escaped ? (JSON.parse(text.slice(start, end)) as string) : text.slice(start + 1, end - 1);
      }
      if (text[this.at] !== '\\') this.fail('a closing quote');
      ESCAPE.lastIndex = this.at;
      if (!ESCAPE.test(text)) this.fail('an escape such as \\n or \\\\');
      this.at = ESCAPE.lastIndex;
    }
  }

  private number(): unknown {
    NUMBER.lastIndex = this.at;
    const text = NUMBER.exec(this.text)?.[0] ?? this.fail('a value');
    this.at += text.length;
    return this.verbatim ? new SpeltNumber(text) : numberOf(text);
  }

  /** The next character that is not white space. */
  private next(): string | undefined {
    while (isSpace(this.text.charCodeAt(this.at))) this.at++;
    return this.text[this.at];
  }

  private take(token: string): boolean {
    const found = this.next() === token[0] && this.text.startsWith(token, this.at);
    if (found) this.at += token.length;
    return found;
  }

  private fail(expected: string): never {
    throw new JsonSyntaxError(expected, this.at);
  }
}
