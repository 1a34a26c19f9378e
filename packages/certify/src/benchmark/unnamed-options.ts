import { expandLiteral, isBlank, type Table, toNumber } from '@floor/core';
import { type Column, findKeys, mostly, promptOf, sampleAt, textOf } from './cells.js';
import { findProse } from './find-columns.js';
import { PROMPT_NAMES } from './names.js';
import { unpackPrompt } from './prompt.js';

/** Two speakers, who are no options. */
const DIALOGUE = /(?:^|\s)A ?[:：].*\sB ?[:：]/s;

function optionsInPrompt(cell: unknown): number {
  const prompt = promptOf(cell) ?? '';
  const count = unpackPrompt(prompt)?.texts.length ?? 0;
  return count === 2 && DIALOGUE.test(prompt) ? 0 : count;
}

/** Whether cells are lists of this many different texts, and not of scores, of votes or of the classes' names. */
function areOptionLists(cells: readonly unknown[], count: number): boolean {
  const isWording = (member: unknown): boolean =>
    typeof member === 'string' && toNumber(member) === undefined;
  const lists = cells.map(expandLiteral).filter((list): list is unknown[] => Array.isArray(list));
  const fitting = lists.filter(
    (list) => list.length === count && new Set(list).size === count && list.every(isWording),
  );
  return 2 * fitting.length > cells.length && new Set(fitting.flat()).size > 2 * count;
}

/**
 * The columns, under any name, that hold about as many options as there are answers: in a prompt, or in a list beside a
 * question. Read as labelled texts, such a set would pass with its options unprobed.
 */
export function findUnnamedOptions(table: Table, answers: Column): string[] {
  const labels = [...new Set(answers.cells.filter((cell) => !isBlank(cell)).map(textOf))];
  const areNumbers = labels.every((label) => toNumber(label) !== undefined);
  const hasQuestion = findKeys(table, PROMPT_NAMES).length > 0;
  return table.columns.filter((key) => {
    if (key === answers.key) return false;
    const cells = sampleAt(table, key);
    if (hasQuestion && labels.length > 2 && areOptionLists(cells, labels.length)) return true;
    const counts = cells.map(optionsInPrompt);
    if (!mostly(counts, (count) => count > 0)) return false;
    if (labels.length > 2) return !areNumbers || labels.length <= Math.max(...counts);
    // Two labels beside more options, or beside a second text, may say whether a reply was right.
    return mostly(counts, (count) => count === 2) && findProse(table, [answers.key]).length === 1;
  });
}
