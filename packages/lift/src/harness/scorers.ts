import { bigintAsText, expandLiteral, withoutReasoning } from '@floor/core';
import { foldAnswer, resultOf } from '@floor/results';
import { isSameNumber, numberIn } from './numbers.js';
import { pickedOption } from './picked-option.js';
import type { Task } from './pack.js';
import type { Setup } from './setup-schema.js';
import { labelledLines, statementsIn, unstyled } from './stated-answer.js';

/**
 * The revision of the way that replies are read. Each row of a log records it; a row that records none has 1.
 * @internal
 */
export const SCORER_REVISION = 3;

/** A reply as the harness understood it. */
export interface Marking {
  answer: string;
  /** Undefined where a command is the scorer. */
  score: number | undefined;
  /** For a task with options: the picked one's place in the file, from 0, or null. */
  choice?: number | null;
  /** No single answer could be read from it, so it scores 0. */
  unreadable?: true;
}

/** The answers that a task accepts. */
export const acceptedAnswers = ({ targets }: Task): string[] =>
  targets.map((target) => resultOf(target) ?? target);

/** A short answer as it is, and without the marks that a sentence or a page puts round it. */
function spellings(text: string): string[] {
  const unended = unstyled(text).replace(/[.!。]$/, '');
  const list = expandLiteral(unended);
  // A list is the same however it is spaced or quoted.
  const plain = Array.isArray(list) ? JSON.stringify(list, bigintAsText) : unended;
  return [text, unstyled(text), plain, unended.replace(/^(["'“$*_])(.+?)\.?["'”$*_]$/, '$2')].map(foldAnswer);
}

function holds(text: string, part: string): boolean {
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) {
    // 15, 2.5 and 50 do not hold 5.
    const runsBack = /^\d/.test(part) && /\d[.,]?$/.test(text.slice(Math.max(0, at - 2), at));
    const runsOn = /\d$/.test(part) && /^[.,]?\d/.test(text.slice(at + part.length, at + part.length + 2));
    if (!runsBack && !runsOn) return true;
  }
  return false;
}

/** Each scorer reads an answer once, and gives a test of it against a target, or undefined if it is unreadable. */
const READERS = {
  exact(answer: string) {
    const stated = statementsIn(answer)[0]?.said ?? labelledLines(answer).find(({ isLast }) => isLast)?.value;
    const given = [answer, stated ?? []].flat().flatMap(spellings);
    return (target: string) =>
      spellings(target)
        .slice(0, 3)
        .some((each) => each !== '' && given.includes(each));
  },
  contains: (answer: string) => (target: string) => holds(foldAnswer(answer), foldAnswer(target)),
  regex: (answer: string) => (target: string) => new RegExp(target).test(answer),
  numeric(answer: string) {
    const given = numberIn(answer);
    return (
      given && ((target: string) => isSameNumber(given, numberIn(target) ?? { value: NaN, isPercent: false }))
    );
  },
};

/**
 * Reads a reply and scores it. A reply that gives no answer is wrong, not missing.
 *
 * @example
 * const task = { id: '1', input: 'Half of 1.5?', targets: ['0.75'] };
 * markReply(task, '<think>0.5?</think> It is 3/4.', setupFor([task], { scorer: 'numeric' }, 'pack')).score; // 1
 */
export function markReply(task: Task, reply: string, { scorer, answerPattern }: Setup): Marking {
  const said = withoutReasoning(reply);
  const find = (text: string): RegExpExecArray | undefined =>
    answerPattern === undefined ? undefined : [...text.matchAll(new RegExp(answerPattern, 'g'))].at(-1);
  // A pattern may name the closing tag itself. Without a match the whole reply stands, or no floor could ever score.
  const match = find(answerPattern?.includes('think') ? reply : said);
  const answer = (match?.[1] ?? match?.[0] ?? said).trim();
  const option = task.options?.[pickedOption(answer, task.options) ?? -1];
  const choice = task.options && (option?.index ?? null);
  if (scorer === 'command') return { answer, score: undefined, choice };

  // The picked option's text is compared, so that a repeat of the right option is right too.
  const passes =
    scorer === 'choice' ? option && ((target: string) => target === option.text) : READERS[scorer](answer);
  const score = Number(
    passes !== undefined && (task.options ? task.targets : acceptedAnswers(task)).some(passes),
  );
  return { answer, score, choice, ...((!passes || (answer === '' && score === 0)) && { unreadable: true }) };
}
