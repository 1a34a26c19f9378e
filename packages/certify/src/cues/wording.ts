import type { Benchmark } from '../benchmark/benchmark.js';
import type { Rule } from './mark.js';

/** What a text with a high score, and one with a low score, is like beside others, and in what respect. */
const COMPARED: Record<string, [words: string, respect: string]> = {
  negation: ['has [more|fewer] negations than', 'words such as “not” and “never”'],
  hedge: ['hedges [more|less] than', 'words such as “may” and “usually”'],
  punct: ['has [more|less] punctuation than', 'punctuation'],
  digits: ['has [more|fewer] digits than', 'the use of numbers'],
  caps: ['has [more|fewer] capitalised words than', 'names and capitals'],
  word_len: ['has [longer|shorter] words than', 'the length of the words'],
  function: ['has [more|fewer] small words, such as “the”, than', 'the share of small words'],
  length: ['is [longer|shorter] than', 'length'],
  relative_length: ['is [further from|nearer to] the usual length than', 'length'],
  number: ['has a [larger|smaller] number than', 'the size of their numbers'],
  middle_number: [
    'has [a middling|the largest or smallest] number, unlike',
    'the chance of being the largest or smallest number',
  ],
  question_place: ['stands [later|earlier] in the question than', 'where they stand in the question'],
  question_overlap: ['repeats [more|less] of the question than', 'the words taken from the question'],
  in_question: ['[stands word for word in|is missing from] the question, unlike', 'standing in the question'],
  likeness: ['shares [more|fewer] words with the rest than', 'the words that they share'],
};

export function comparisonOf(probe: string, isHigh: boolean): { words: string; respect: string } {
  const [words, respect] = COMPARED[probe] ?? [`scores [higher|lower] on ${probe} than`, probe];
  return { words: words.replace(/\[(.*)\|(.*)\]/, isHigh ? '$1' : '$2'), respect };
}

/** The same for a labelled row's last field, against its other fields. */
const RELATED: Record<string, [high: string, low: string]> = {
  question_overlap: ['shares many words with', 'shares few words with'],
  in_question: ['stands word for word in', 'is missing from'],
  longer_field: ['is longer than', 'is no longer than'],
};

/** How a labelled row's fields stand to each other, if the probe relates them. */
export function relationOf(probe: string, isHigh: boolean, fields: readonly string[]): string | undefined {
  const words = fields.length > 1 ? RELATED[probe] : undefined;
  return words && `${fields.at(-1)!} ${words[Number(!isHigh)]!} ${fields.slice(0, -1).join(' and ')}`;
}

/** What a rule says of an option or a text, in words that an author can act on. */
export function ruleInWords({ probe, isHigh }: Rule, { shape }: Benchmark): string {
  const stock = /^(all|none)_of_the_above$/.exec(probe)?.[1];
  if (stock) return `is “${stock} of the above”`;
  if (probe.startsWith('position_')) return `stands in place ${probe.at(-1)!}`;
  const others = { labelled: 'most', paired: 'the other', choice: 'the others' }[shape];
  return `${comparisonOf(probe, isHigh).words} ${others}`;
}
