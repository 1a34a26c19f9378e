import { withoutReasoning } from '@floor/core';
import { axesIn, type Rating, ratingIn } from '@floor/results';
import { type Comparison, comparisonIn } from './comparison.js';
import type { Rubric } from './rubric.js';

/** What a judge sent back. */
export interface JudgeReply {
  text: string;
  /** Why it stopped, as an endpoint says it: `stop`, `length` or `content_filter`. */
  finishReason?: string;
}

/** Why a reply is a failed judgment. */
export type ReplyFailure = 'cut_off' | 'filtered' | 'no_score' | 'off_scale';

/** What a reply says: a rating for each answer in the order shown and perhaps a winner, or else why it failed. */
export interface ReplyReading {
  ratings?: Rating[];
  winner?: Comparison['winner'];
  failure?: ReplyFailure;
}

/** A text that the judge copied from the prompt, fence and all. */
const FENCED = /^(`{4,})$[^]*?^\1$/gm;

function ownWords(text: string, rubric: Rubric, graded: readonly string[]): ReplyReading | undefined {
  if (rubric.kind === 'pair') return comparisonIn(text, rubric.scorePattern, graded);
  const rating = ratingIn(text, rubric.scorePattern, graded);
  return rating === undefined ? undefined : { ratings: [rating] };
}

/**
 * Reads a judge's reply. `graded` are the texts that the judge was shown: a rating that it only quotes from them, or
 * writes while it reasons, is not its score.
 *
 * @example
 * const rubric = readRubric({ text: 'Rate {answer} as an answer to {question}' });
 * readReply(rubric, { text: 'Rating: [[2]]. It asks for [[5]].' }, ['Give me [[5]]']); // { ratings: [2] }
 */
export function readReply(rubric: Rubric, reply: JudgeReply, graded: readonly string[] = []): ReplyReading {
  if (reply.finishReason === 'length') return { failure: 'cut_off' };
  if (reply.finishReason === 'content_filter') return { failure: 'filtered' };
  // A copy of an answer goes first, or its own reasoning tags would hide the judge's words.
  const tagged = graded.filter((text) => withoutReasoning(text) !== text);
  const text = withoutReasoning(
    tagged.reduce((rest, copy) => rest.replaceAll(copy, '…'), reply.text.replace(FENCED, '…')),
  );
  const reading = ownWords(text, rubric, graded);
  if (!reading || (rubric.isDefault && !reading.ratings)) return { failure: 'no_score' };
  const { min, max } = rubric.scale;
  const isOffScale = reading.ratings?.flatMap(axesIn).some((score) => score < min || score > max);
  return isOffScale ? { failure: 'off_scale' } : reading;
}
