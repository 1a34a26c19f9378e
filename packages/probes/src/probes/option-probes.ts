import { sumOf } from '@floor/core';
import { mean } from '@floor/stats';
import { lengthOf, type Passage } from './passage.js';
import type { FixedProbe, Setting } from './probe.js';

/** Later places get no probe of their own. */
const PLACES = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

const others = ({ passages, index }: Setting): Passage[] => passages.filter((_, i) => i !== index);

function saysOfTheAbove(quantifier: string): FixedProbe {
  const says = new RegExp(
    `^\\W*${quantifier} (of )?(the )?(above|these|those|them|options|answers|choices)\\b`,
    'i',
  );
  return {
    name: `${quantifier}_of_the_above`,
    description: `whether an option says "${quantifier} of the above"`,
    needs: ['options', 'english'],
    score: ({ text }) => Number(says.test(text)),
  };
}

const numberIn = ({ text }: Passage): number =>
  Number(/-?\d+(?:\.\d+)?/.exec(text.replaceAll(',', ''))?.[0] ?? NaN);

/** The probes that compare an option, or a labelled row's last field, with the rest of its row. */
export const OPTION_PROBES: readonly FixedProbe[] = [
  ...Array.from(PLACES, (letter, place): FixedProbe => ({
    name: `position_${letter}`,
    description: `whether an option stands in place ${letter}`,
    needs: ['options', 'order'],
    place,
    score: (_, { index }) => Number(index === place),
  })),
  {
    // Within a row, plain length already ranks the options; this catches the odd one out, long or short.
    name: 'relative_length',
    description: "how far an option's length is from the mean of its row",
    needs: ['options'],
    score: ({ text }, { passages }) =>
      Math.abs(sumOf(passages, (other) => lengthOf(other.text) - lengthOf(text))) / passages.length,
  },
  {
    name: 'question_overlap',
    description:
      "the share of an option's words that the question has, or of a last field's that the others have",
    needs: ['question'],
    score: (passage, { question }) =>
      question ? passage.sharedTokens(question) / Math.max(1, passage.vocabulary.size) : 0,
  },
  {
    name: 'in_question',
    description: 'whether the question holds the whole option, or the other fields the last',
    needs: ['question'],
    score: (passage, { question }) => Number(question?.contains(passage) ?? false),
  },
  {
    name: 'longer_field',
    description: 'whether the last field is longer than the others',
    needs: ['question', 'fields'],
    score: ({ text }, { question }) => Number(text.length > (question?.text.length ?? 0)),
  },
  {
    name: 'question_place',
    description: 'how late in the question an option stands',
    needs: ['options', 'question'],
    score: ({ text }, { question }) => question?.text.lastIndexOf(text) ?? -1,
  },
  {
    name: 'number',
    description: "an option's first number",
    needs: ['options'],
    score: (passage) => Math.max(-1e30, Math.min(1e30, numberIn(passage) || 0)),
  },
  {
    name: 'middle_number',
    description: "whether an option's first number lies between those of two others",
    needs: ['options'],
    score(passage: Passage, setting: Setting): number {
      const own = numberIn(passage);
      const rest = Number.isNaN(own) ? [] : others(setting).map(numberIn);
      return Number(rest.some((other) => other < own) && rest.some((other) => other > own));
    },
  },
  {
    name: 'likeness',
    description: 'how many words an option shares with the other options',
    needs: ['options'],
    // Sorted, so that options with the same similarities get the same bits whatever their places.
    score: (passage, setting) =>
      mean(Float64Array.from(others(setting), (other) => passage.similarity(other)).sort()) || 0,
  },
  saysOfTheAbove('all'),
  saysOfTheAbove('none'),
];
