import { lengthOf, type Passage } from './passage.js';
import type { FixedProbe, Setting } from './probe.js';

/** Places past this many get no probe of their own. */
const PLACES = 26;

const others = ({ passages, index }: Setting): Passage[] => passages.filter((_, i) => i !== index);

const saysOfTheAbove = (quantifier: string): FixedProbe => {
  const pattern = new RegExp(
    `^\\W*${quantifier} (of )?(the )?(above|these|those|them|options|answers|choices)\\b`,
    'i',
  );
  return {
    name: `${quantifier}_of_the_above`,
    description: `whether an option says "${quantifier} of the above"`,
    needs: ['options', 'english'],
    score: ({ text }) => Number(pattern.test(text)),
  };
};

const atPlace = (place: number): FixedProbe => {
  const letter = String.fromCharCode(65 + place);
  return {
    name: `position_${letter}`,
    description: `whether an option stands in place ${letter}`,
    needs: ['options', 'order'],
    place,
    score: (_, { index }) => Number(index === place),
  };
};

/** The probes that compare an option with the rest of its row. */
export const OPTION_PROBES: readonly FixedProbe[] = [
  ...Array.from({ length: PLACES }, (_, place) => atPlace(place)),
  {
    // Within a row, plain length already ranks the options; this catches the odd one out, long or short.
    name: 'relative_length',
    description: "how far an option's length is from the mean of its row",
    needs: ['options'],
    score: ({ text }, { passages }) =>
      Math.abs(passages.reduce((gap, other) => gap + lengthOf(other.text) - lengthOf(text), 0)) /
      passages.length,
  },
  {
    name: 'question_overlap',
    description: "the share of an option's words that the question has",
    needs: ['options', 'question'],
    score: (passage, { question }) =>
      question ? passage.sharedTokens(question) / Math.max(1, passage.vocabulary.size) : 0,
  },
  {
    name: 'in_question',
    description: 'whether the question holds the whole option',
    needs: ['options', 'question'],
    score: (passage, { question }) => Number(question?.contains(passage) ?? false),
  },
  {
    name: 'likeness',
    description: 'how many words an option shares with the other options',
    needs: ['options'],
    // Sorted, so that options with the same similarities get the same bits whatever their places.
    score: (passage, setting) =>
      others(setting)
        .map((other) => passage.similarity(other))
        .sort((a, b) => a - b)
        .reduce((a, b) => a + b, 0) / Math.max(1, setting.passages.length - 1),
  },
  saysOfTheAbove('all'),
  saysOfTheAbove('none'),
];
