// Floors that a lenient scorer rewards on tasks with no options.
import { groupBy } from '@floor/core';
import { commonestAnswers, foldAnswer } from '@floor/results';
import type { Task } from './pack.js';
import { acceptedAnswers } from './scorers.js';

const LISTED = 200;

/** All of a task's own text, without the template's. */
export const textOf = ({ input, columns = {} }: Task): string =>
  [...Object.values(columns).filter((text) => !input.includes(text)), input].join('\n');

export const sentencesOf = (task: Task): string[] =>
  textOf(task)
    .split(/(?<=[.!?])\s+(?=[^\p{Ll}\s])|(?<=[。！？])|\n/u)
    .map((sentence) => sentence.trim())
    .filter(Boolean);

/** The sentence that shares most words with the question, a baseline of SQuAD's authors (Rajpurkar and others, 2016). */
export function closestSentence(task: Task): string {
  const sentences = sentencesOf(task);
  const place = sentences.findLastIndex((sentence) => /[?？]$/.test(sentence));
  const [question = ''] = sentences.splice(place, 1);
  const wordsOf = (text: string): Set<string> =>
    new Set(text.toLowerCase().match(/\p{sc=Han}|[\p{L}\p{N}]+/gu));
  const asked = wordsOf(question);
  const shared = sentences.map((sentence) => [...wordsOf(sentence)].filter((word) => asked.has(word)).length);
  return sentences[shared.indexOf(shared.reduce((a, b) => Math.max(a, b), 0))] ?? '';
}

/** A long list of the pack's commonest answers. One that only this task has is left out, as being its key. */
export function commonAnswerList(tasks: readonly Task[]): (task: Task) => string {
  const accepted = tasks.map((task) => [...new Set(acceptedAnswers(task).map(foldAnswer))]);
  const uses = groupBy(accepted.flat(), (answer) => answer);
  const common = commonestAnswers(accepted).slice(0, LISTED);
  return (task) => {
    const own = acceptedAnswers(task).map(foldAnswer);
    return common.filter((answer) => uses.get(answer)!.length > 1 || !own.includes(answer)).join('; ');
  };
}
