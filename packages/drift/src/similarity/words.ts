import { UNSPACED_SCRIPTS } from '@floor/core';
import type { Segment } from '../findings.js';
import { URL_IN_TEXT } from './urls.js';

const wordOf = (letter: string): string => `${letter}+(?:['’‐‑-]+${letter}+)*`;
const LETTER = '[\\p{L}\\p{M}\\p{N}]';
const UNSPACED_LETTER = `(?:(?=${LETTER})[${UNSPACED_SCRIPTS}])`;
const SPACED_LETTER = `(?:(?![${UNSPACED_SCRIPTS}])${LETTER})`;

const ANY_WORD = new RegExp(`(${UNSPACED_LETTER}+)|${wordOf(SPACED_LETTER)}`, 'gu');
// Most answers are plain ASCII, where this finds the same words several times faster.
const ASCII_WORD = new RegExp(wordOf('[a-z0-9]'), 'g');
const NOT_ASCII = /[\u0080-\uffff]/;

/** The form in which words are compared. */
export const foldWord = (word: string): string =>
  word.toLowerCase().replaceAll('’', "'").replace(/[‐‑]/g, '-');

const isShort = (word: string): boolean => word.length <= 2 || (word.length <= 4 && [...word].length <= 2);
const blankUrls = (text: string): string => text.replace(URL_IN_TEXT, (url) => ' '.repeat(url.length));

/** Each word of a text, or each pair of characters in a script without spaces, with its place. */
function* locateWords(text: string): Generator<{ word: string; start: number; end: number }> {
  for (const { 0: found, 1: unspaced, index } of blankUrls(text).matchAll(ANY_WORD)) {
    if (unspaced === undefined) {
      if (!isShort(found)) yield { word: foldWord(found), start: index, end: index + found.length };
      continue;
    }
    const characters = [...unspaced];
    for (let i = 0, start = index; i < Math.max(1, characters.length - 1); start += characters[i++]!.length) {
      const word = characters[i]! + (characters[i + 1] ?? '');
      yield { word, start, end: start + word.length };
    }
  }
}

/**
 * The distinct words of a text in lower case, without URLs, stopwords and words of one or two characters.
 * A script without spaces gives its pairs of characters.
 *
 * @example wordSet('Boil the water', new Set(['the'])) // Set { 'boil', 'water' }
 */
export function wordSet(text: string, stopwords: ReadonlySet<string> = new Set()): Set<string> {
  return collectWords(text, stopwords, new Set());
}

/** Adds those words to a set. */
export function collectWords<Words extends Set<string>>(
  text: string,
  stop: ReadonlySet<string>,
  words: Words,
): Words {
  if (NOT_ASCII.test(text)) {
    for (const { word } of locateWords(text.normalize())) if (!stop.has(word)) words.add(word);
  } else {
    for (const word of blankUrls(text).toLowerCase().match(ASCII_WORD) ?? [])
      if (word.length > 2 && !stop.has(word)) words.add(word);
  }
  return words;
}

/** Cuts a text into runs, so that those made of the given words stand apart. */
export function markWords(original: string, marked: ReadonlySet<string>): Segment[] {
  const text = original.normalize();
  const segments: Segment[] = [];
  let done = 0;
  const extendTo = (end: number, changed: boolean): void => {
    if (end <= done) return;
    const last = segments.at(-1);
    if (last?.changed === changed) last.text += text.slice(done, end);
    else segments.push({ text: text.slice(done, end), changed });
    done = end;
  };
  for (const { word, start, end } of locateWords(text)) {
    if (!marked.has(word)) continue;
    extendTo(start, false);
    extendTo(end, true);
  }
  extendTo(text.length, false);
  return segments;
}
