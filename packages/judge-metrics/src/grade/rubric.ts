import { hashJson, refuse, type Scale } from '@floor/core';
import { parseScale, type ScaleInput, scaleText, scorePatternOf } from '@floor/results';
import { defaultRubric } from './default-rubric.js';

/** `{name}` or `{{name}}`, unless a backslash comes first. Other braces, such as those of JSON, are text. */
export const PLACEHOLDER = /\\?(?:\{\{ *([\p{L}_][\p{L}\d_]*) *\}\}|\{([\p{L}_][\p{L}\d_]*)\})/gu;

/** A judge's prompt, and how its replies are read. */
export interface Rubric {
  text: string;
  isDefault: boolean;
  /** Whether it shows one answer, or an answer and its reference as A and B. */
  kind: 'single' | 'pair';
  placeholders: string[];
  scale: Scale;
  scorePattern: RegExp | undefined;
  /** SHA-256 of the text, the scale and the pattern. */
  hash: string;
}

/** What a rubric is made from. */
export interface RubricOptions {
  /** The prompt. Without it, Floor's own is used. */
  text?: string;
  /** 1 to 5 unless given. */
  scale?: ScaleInput;
  /** A regular expression whose groups are the score, or the scores of A and B. */
  scorePattern?: string;
  /** The rubric's name in messages. */
  file?: string;
}

/**
 * Checks a rubric, or makes the default one.
 *
 * @example
 * readRubric({ text: 'Rate {answer} as an answer to {question}', scale: '1-10' }).kind; // 'single'
 */
export function readRubric(options: RubricOptions = {}): Rubric {
  const { text: given, scale: range = '1-5', scorePattern, file } = options;
  const scale = parseScale(range);
  // A checkout may change line endings, and an editor the last one, and the rubric is still the same.
  const text = (given ?? defaultRubric(scale)).replace(/\r\n?/g, '\n').trim();
  const names = Array.from(text.matchAll(PLACEHOLDER), ([written, double, single]) =>
    written.startsWith('\\') ? [] : [double ?? single!],
  );
  const placeholders = [...new Set(names.flat())];
  const [question, one, a, b, reference] = ['question', 'answer', 'answer_a', 'answer_b', 'reference'].map(
    (name) => placeholders.includes(name),
  );
  if (!question || (one ? a! || b : !a || !b || reference))
    refuse('bad_rubric', 'This is not a rubric for one answer or for two.', {
      file,
      expected:
        '{question} with {answer} and perhaps {reference}, or {question} with {answer_a} and {answer_b}',
      found: placeholders.map((name) => `{${name}}`).join(', ') || 'no placeholder',
      option: 'rubric',
    });
  return {
    text,
    isDefault: given === undefined,
    kind: one ? 'single' : 'pair',
    placeholders,
    scale,
    scorePattern: scorePatternOf(scorePattern),
    hash: hashJson({ text, scale: scaleText(scale), scorePattern: scorePattern ?? null }),
  };
}
