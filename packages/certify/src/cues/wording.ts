import type { Benchmark } from '../benchmark/benchmark.js';
import type { Rule } from './mark.js';

/** What a text with a high score, and one with a low score, is like beside others. */
export const COMPARED: Record<string, [high: string, low: string, respect: string]> = {
  negation: ['has more negations than', 'has fewer negations than', 'words such as “not” and “never”'],
  hedge: ['hedges more than', 'hedges less than', 'words such as “may” and “usually”'],
  punct: ['has more punctuation than', 'has less punctuation than', 'punctuation'],
  digits: ['has more digits than', 'has fewer digits than', 'the use of numbers'],
  caps: ['has more capitalised words than', 'has fewer capitalised words than', 'names and capitals'],
  word_len: ['has longer words than', 'has shorter words than', 'the length of the words'],
  function: [
    'has more small words, such as “the”, than',
    'has fewer small words, such as “the”, than',
    'the share of small words',
  ],
  length: ['is longer than', 'is shorter than', 'length'],
  relative_length: ['is further from the usual length than', 'is nearer to the usual length than', 'length'],
  number: ['has a larger number than', 'has a smaller number than', 'the size of their numbers'],
  middle_number: [
    'has a middling number, unlike',
    'has the largest or smallest number, unlike',
    'the chance of being the largest or smallest number',
  ],
  question_place: [
    'stands later in the question than',
    'stands earlier in the question than',
    'where they stand in the question',
  ],
  question_overlap: [
    'repeats more of the question than',
    'repeats less of the question than',
    'the words taken from the question',
  ],
  in_question: [
    'stands word for word in the question, unlike',
    'is missing from the question, unlike',
    'standing in the question',
  ],
  likeness: [
    'shares more words with the rest than',
    'shares fewer words with the rest than',
    'the words that they share',
  ],
};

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
  return `${COMPARED[probe]?.[Number(!isHigh)] ?? `scores ${isHigh ? 'higher' : 'lower'} on ${probe} than`} ${others}`;
}
