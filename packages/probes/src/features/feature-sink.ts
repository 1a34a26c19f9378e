import { PairIds } from './pair-ids.js';

/** Each item's features, by number: those of item i are `features[starts[i]]` up to `starts[i + 1]`. */
export interface ItemFeatures {
  featureCount: number;
  starts: Uint32Array;
  features: Uint32Array;
}

// First halves of pairs. A piece's own number is never negative, and a word's is stored as its complement.
const START_OF_PIECE = -1;
const FIRST_WORD = 1;

/** These values, in a longer array if they would not hold `size`. */
export function roomFor(values: Uint32Array, size: number, growth = 2): Uint32Array {
  if (size <= values.length) return values;
  const larger = new Uint32Array(Math.ceil(growth * size));
  larger.set(values);
  return larger;
}

/** Takes the features of one item after another and numbers them, without making a string for each. @internal */
export class FeatureSink {
  private readonly ids = new PairIds();
  private readonly wordIds = new PairIds();
  private readonly piecesOfWords = new Map<string, Uint32Array>();
  private readonly starts = [0];
  private features: Uint32Array = new Uint32Array(1 << 12);
  private lastItemWith: Uint32Array = new Uint32Array(1 << 12);
  private codePoints: Uint32Array = new Uint32Array(1 << 8);
  private size = 0;

  /** With `repeats`, a feature is listed as often as it occurs in an item; otherwise once. */
  constructor(private readonly repeats: boolean) {}

  addWord(word: string): void {
    this.push(this.ids.idOf(this.wordId(word), -1));
  }

  addWordsAndPairs(words: readonly string[]): void {
    let previous = 0;
    for (const word of words) {
      const id = this.wordId(word);
      this.push(this.ids.idOf(id, -1));
      if (previous !== 0) this.push(this.ids.idOf(id, previous));
      previous = id;
    }
  }

  /** Adds every run of `shortest` to `longest` code points. A run's number comes from its prefix's, as in a trie. */
  addPieces(text: string, shortest: number, longest: number): void {
    const length = this.decode(text);
    const features = (this.features = roomFor(this.features, this.size + length * (longest - shortest + 1)));
    const { codePoints, ids } = this;
    let { size } = this;
    for (let start = 0; start + shortest <= length; start++) {
      let id = START_OF_PIECE;
      for (let at = start, end = Math.min(length, start + longest); at < end; at++) {
        id = ids.idOf(id, codePoints[at]!);
        if (at - start + 1 >= shortest) features[size++] = id;
      }
    }
    this.size = size;
  }

  /** Adds the pieces of "<word>". They are remembered, so one sink must always be given the same lengths. */
  addPiecesOfWord(word: string, shortest: number, longest: number): void {
    const known = this.piecesOfWords.get(word);
    if (known) for (const id of known) this.push(id);
    else {
      const start = this.size;
      this.addPieces(`<${word}>`, shortest, longest);
      this.piecesOfWords.set(word, this.features.slice(start, this.size));
    }
  }

  endItem(): void {
    if (!this.repeats) this.dropRepeats();
    this.starts.push(this.size);
  }

  finish(): ItemFeatures {
    const features = this.features.subarray(0, this.size);
    return { featureCount: this.ids.size, starts: Uint32Array.from(this.starts), features };
  }

  private push(id: number): void {
    if (this.size === this.features.length) this.features = roomFor(this.features, this.size + 1);
    this.features[this.size++] = id;
  }

  /** Two hashes of its characters stand for a word, which is much faster than a map of strings. */
  private wordId(word: string): number {
    let first = word.length;
    let second = 0;
    for (let at = 0; at < word.length; at++) {
      const unit = word.charCodeAt(at);
      first = (Math.imul(first ^ unit, 0x01000193) + 0x3c6ef372) | 0;
      second = Math.imul(second + unit, 0x2c1b3c6d) ^ (second >>> 13);
    }
    return ~(this.wordIds.idOf(first, second) + FIRST_WORD);
  }

  private decode(text: string): number {
    const codePoints = (this.codePoints = roomFor(this.codePoints, text.length));
    let length = 0;
    for (let at = 0; at < text.length; at++)
      if ((codePoints[length++] = text.codePointAt(at)!) > 0xffff) at++;
    return length;
  }

  private dropRepeats(): void {
    const lastItemWith = (this.lastItemWith = roomFor(this.lastItemWith, this.ids.size));
    const { features, size } = this;
    const item = this.starts.length;
    let kept = this.starts[item - 1]!;
    for (let at = kept; at < size; at++) {
      const id = features[at]!;
      features[kept] = id;
      kept += Number(lastItemWith[id] !== item);
      lastItemWith[id] = item;
    }
    this.size = kept;
  }
}
