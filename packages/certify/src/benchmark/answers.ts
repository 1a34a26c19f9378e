import { expandLiteral, isBlank, optionName, refuse, toNumber, toText } from '@floor/core';
import { type Column, mostly, sampleOf } from './cells.js';
import type { Mapping } from './mapping.js';
import type { Options } from './options.js';
import { placeOf } from './own-letters.js';

/** An answer cell, with what it could stand for. */
interface Answer {
  text: string;
  /** In lower case, without "Answer:" or brackets. */
  key: string;
  letter?: number;
  number?: number;
}

/** One way of writing answers. It gives an option's index, or -1. */
type Notation = (answer: Answer, options: Options) => number;

export interface AnswerKey {
  /** The right option of each row, or -1 where the answer names none. */
  indexes: Int32Array;
  by: 'place' | 'label' | 'text' | 'marks';
  /** The notation, in words. */
  described: string;
  base?: 0 | 1;
}

const folded = (text: string): string => text.trim().toLowerCase();

export function parseAnswer(cell: unknown): Answer | undefined {
  const value = expandLiteral(cell);
  const text = toText(Array.isArray(value) && value.length === 1 ? value[0] : cell);
  if (text === undefined || isBlank(text)) return undefined;
  const key = folded(text.normalize('NFKC'))
    .replace(/^(?:answer|答案) ?: ?/, '')
    // A preference: "A>B", "[[B>>A]]", "A<B" or "model_a".
    .replace(/^\[*(?:([ab]) ?>+ ?[ab]|[ab] ?<+ ?([ab]))\]*$|^(?:model|response)[ _]([ab])$/, '$1$2$3')
    .replace(/^[([]?(\p{L}|\d+)[)\]]?[.:]?$/u, '$1');
  const number = toNumber(key);
  const letter = /^[a-z]$/.test(key) ? placeOf(key) : undefined;
  return { text, key, letter, number: Number.isInteger(number) ? number : undefined };
}

const byKey: Notation = ({ key }, { keys }) => keys?.findIndex((each) => folded(each) === key) ?? -1;

const byPlace =
  (base: 0 | 1): Notation =>
  ({ letter, number }) =>
    letter ?? (number === undefined ? -1 : number - base);

const byText: Notation = ({ text }, { texts, written }) => {
  const exact = written?.includes(text) ? written.indexOf(text) : texts.indexOf(text);
  if (exact >= 0) return exact;
  const wanted = folded(text);
  const alike = texts.findIndex((option) => folded(option) === wanted);
  if (alike >= 0) return alike;
  const [, letter, rest] = /^\(?([a-z])[).:] ?(.+)$/s.exec(wanted) ?? [];
  const place = letter === undefined ? -1 : placeOf(letter);
  if (folded(texts[place] ?? '') === rest) return place;
  const number = toNumber(text);
  return number === undefined ? -1 : texts.findIndex((option) => toNumber(option) === number);
};

interface Attempt {
  indexes: Int32Array;
  misses: number;
}

const differ = (a: Attempt, b: Attempt): boolean => a.indexes.some((index, row) => index !== b.indexes[row]);
const readsMore = (a: Attempt, b: Attempt): boolean =>
  a.indexes.some((index, row) => index >= 0 && b.indexes[row]! < 0);

/** A list with a 0 or a 1 for each option. */
export function marksIn(cell: unknown): number[] | undefined {
  const list = expandLiteral(cell);
  const marks = Array.isArray(list) ? list.map(toNumber) : [];
  return marks.length > 1 && marks.every((mark) => mark === 0 || mark === 1) ? marks : undefined;
}

/** Answers such as [0, 1, 0]. Lists of several right places, such as [0, 1], are shorter than the options. */
function readMarks({ cells }: Column, options: readonly Options[]): AnswerKey | undefined {
  if (!mostly(sampleOf(cells), (cell) => marksIn(cell) !== undefined)) return undefined;
  const indexes = Int32Array.from(cells, (cell, row) => {
    const marks = marksIn(cell) ?? [];
    const fits = marks.length === options[row]!.texts.length && marks.indexOf(1) === marks.lastIndexOf(1);
    return fits ? marks.indexOf(1) : -1;
  });
  return { indexes, by: 'marks', described: 'a 1 among 0s' };
}

/**
 * Finds each row's right option. One notation holds for the whole file, so that an answer of "2" is never
 * a place in one row and an option's text in the next.
 */
export function readAnswers(column: Column, options: readonly Options[], mapping: Mapping): AnswerKey {
  const marked = readMarks(column, options);
  if (marked) return marked;
  const givenBase = mapping.answerBase;
  const parsed = new Map<unknown, Answer | undefined>();
  const sides: Record<string, string> = column.key?.endsWith('.selected') ? { left: 'A', right: 'B' } : {};
  const answers = column.cells.map((cell) => {
    if (!parsed.has(cell)) parsed.set(cell, parseAnswer(sides[toText(cell) ?? ''] ?? cell));
    return parsed.get(cell);
  });
  /** Reads every answer in one notation, giving up once it has missed more than a better one did. */
  const attempt = (notation: Notation, mostMisses = Infinity): Attempt => {
    const indexes = new Int32Array(answers.length).fill(-1);
    let misses = 0;
    for (let row = 0; row < answers.length && misses <= mostMisses; row++) {
      const answer = answers[row];
      if (!answer || options[row]!.texts.length === 0) continue;
      const index = notation(answer, options[row]!);
      if (index >= 0 && index < options[row]!.texts.length) indexes[row] = index;
      else misses++;
    }
    return { indexes, misses };
  };

  const [fromZero, fromOne] = [attempt(byPlace(0)), attempt(byPlace(1))];
  const base = givenBase ?? (fromOne.misses < fromZero.misses ? 1 : 0);
  const placed = base === 0 ? fromZero : fromOne;
  const has = (kind: 'letter' | 'number'): boolean =>
    answers.some((answer, row) => answer?.[kind] !== undefined && placed.indexes[row]! >= 0);
  const hasNumbers = has('number');
  const isSettled = givenBase !== undefined && hasNumbers;

  const keyed = attempt(byKey, placed.misses);
  const isRival = keyed.misses === placed.misses && !isSettled && differ(keyed, placed);
  if ((keyed.misses < placed.misses || isRival) && attempt(byText, keyed.misses).misses >= keyed.misses)
    return { indexes: keyed.indexes, by: 'label', described: "the options' own labels" };

  const worded = attempt(byText, placed.misses);
  if (!isSettled && worded.misses < placed.misses)
    return { indexes: worded.indexes, by: 'text', described: "the option's text" };
  if (!hasNumbers) return { indexes: placed.indexes, by: 'place', described: 'letters' };

  if (!isSettled && keyed.misses > placed.misses) {
    const other = base === 0 ? fromOne : fromZero;
    const eitherBase = `${optionName('answerBase', 0)} or ${optionName('answerBase', 1)}`;
    const ambiguous = (message: string): never =>
      refuse('ambiguous_answer_base', message, {
        file: column.file,
        column: column.key,
        option: 'answerBase',
      });
    if (worded.misses === placed.misses && differ(worded, placed))
      ambiguous(
        `The answers could be the options' places or their texts. For places give ${eitherBase}; for texts, write the answers as letters.`,
      );
    if (readsMore(other, placed))
      ambiguous(`Some answers fit only a count from 0, and others only a count from 1. Give ${eitherBase}.`);
    if (other.misses === placed.misses)
      ambiguous(`The answers could count from 0 or from 1. Give ${eitherBase}.`);
  }
  const described = `${has('letter') ? 'letters and ' : ''}numbers from ${base} (${base}-based)`;
  return { indexes: placed.indexes, by: 'place', described, base };
}
