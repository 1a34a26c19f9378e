import type { FeatureSink } from '../features/feature-sink.js';
import { isFunctionWord, isHedge, isNegation } from './english.js';
import { lengthOf, type Passage, SPACE } from './passage.js';
import type { Probe } from './probe.js';

const CHUNK = new RegExp(`[^${SPACE}]+`, 'g');
// Python's str.isdigit: decimal digits, and those that are raised, lowered or circled.
const DIGIT =
  /[\p{Nd}\u{B2}-\u{B3}\u{B9}\u{1369}-\u{1371}\u{19DA}\u{2070}\u{2074}-\u{2079}\u{2080}-\u{2089}\u{2460}-\u{2468}\u{2474}-\u{247C}\u{2488}-\u{2490}\u{24EA}\u{24F5}-\u{24FD}\u{24FF}\u{2776}-\u{277E}\u{2780}-\u{2788}\u{278A}-\u{2792}\u{10A40}-\u{10A43}\u{10E60}-\u{10E68}\u{11052}-\u{1105A}\u{1F100}-\u{1F10A}]/gu;

const count = (tokens: readonly string[], test: (token: string) => boolean): number =>
  tokens.filter(test).length;

function initialOf({ words, dialect }: Passage, at: number): number {
  const word = words.at(at);
  return word ? dialect.initial(String.fromCodePoint(word.codePointAt(0)!).toLowerCase()) : 0;
}

function kindOf(match: string): string {
  if (/^\p{Nd}/u.test(match)) return 'digits';
  return lengthOf(match) > 1 ? 'capitals' : 'mark';
}

/** The probes that read one text. All but the last are FLOOR's. */
export const TEXT_PROBES: readonly Probe[] = [
  {
    name: 'lexicality',
    description: 'which pieces of 3 to 5 characters a text has',
    model: 'presence',
    features: ({ text }, sink) => sink.addPieces(` ${text.toLowerCase()} `, 3, 5),
  },
  {
    name: 'words',
    description: 'which words and word pairs a text has',
    model: 'presence',
    features: ({ text, dialect }, sink) =>
      sink.addWordsAndPairs(text.toLowerCase().match(dialect.word) ?? []),
  },
  {
    name: 'length',
    description: 'the number of characters',
    score: (passage) => lengthOf(passage.text) + 0.001 * passage.matches(CHUNK).length,
  },
  {
    name: 'shape',
    description: 'runs of capitals, digits and marks, and rough length',
    model: 'presence',
    features(passage: Passage, sink: FeatureSink): void {
      for (const match of new Set(passage.matches(passage.dialect.shape)))
        sink.addWord(`${kindOf(match)} ${Math.min(lengthOf(match), 4)}`);
      sink.addWord(`size ${Math.min(lengthOf(passage.text) >> 2, 12)}`);
    },
  },
  { name: 'alpha_first', description: "the first word's initial", score: (passage) => initialOf(passage, 0) },
  { name: 'alpha_last', description: "the last word's initial", score: (passage) => initialOf(passage, -1) },
  {
    name: 'negation',
    description: 'the number of negations',
    needs: ['english'],
    score: ({ lowerTokens }) => count(lowerTokens, isNegation),
  },
  {
    name: 'hedge',
    description: 'the number of hedges, such as "may" and "usually"',
    needs: ['english'],
    score: ({ lowerTokens }) => count(lowerTokens, isHedge),
  },
  {
    name: 'function',
    description: 'the share of function words, such as "the" and "of"',
    needs: ['english'],
    score: ({ lowerTokens }) => count(lowerTokens, isFunctionWord) / Math.max(1, lowerTokens.length),
  },
  {
    name: 'punct',
    description: 'the number of punctuation marks and symbols',
    score: (passage) => passage.matches(passage.dialect.punctuation).length,
  },
  { name: 'digits', description: 'the number of digits', score: (passage) => passage.matches(DIGIT).length },
  {
    name: 'caps',
    description: 'the number of capitalised words after the first',
    score: ({ tokens }) => count(tokens.slice(1), (token) => /^\p{Lu}/u.test(token)),
  },
  {
    name: 'word_len',
    description: 'the mean length of a word',
    score: ({ tokens }) => lengthOf(tokens.join('')) / Math.max(1, tokens.length),
  },
  {
    name: 'char_ngram',
    description: 'how often each piece of 3 to 5 characters occurs within words',
    model: 'count',
    features({ text, dialect }: Passage, sink: FeatureSink): void {
      for (const token of text.toLowerCase().match(dialect.token) ?? []) sink.addPiecesOfWord(token, 3, 5);
    },
  },
  {
    name: 'characters',
    description: 'which characters and character pairs a text has',
    model: 'presence',
    features: ({ text }, sink) => sink.addPieces(text.toLowerCase(), 1, 2),
  },
];
