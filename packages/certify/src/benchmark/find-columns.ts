import { expandLiteral, firstOfEach, groupBy, isRecord, type Table } from '@floor/core';
import { parseAnswer } from './answers.js';
import {
  type Column,
  columnOf,
  findKey,
  findKeys,
  messagesOf,
  mostly,
  promptOf,
  sampleAt,
  sampleOf,
  squeezed,
  type Taken,
  textOf,
} from './cells.js';
import { canonicalLabel, whyNotClasses } from './classes.js';
import type { Mapping } from './mapping.js';
import { LABEL_NAMES, QUESTION_NAMES, type ShapeNames, TEXT_NAMES } from './names.js';
import { isProse } from './other-columns.js';
import { placeOf } from './own-letters.js';
import { unpackPrompt } from './prompt.js';

/** The pairs of right and wrong columns that agree with the options given. */
export function findPairs(table: Table, given: Mapping, { pairs }: ShapeNames): Mapping[] {
  const { rightKey, wrongKey } = given;
  if (rightKey !== undefined && wrongKey !== undefined) return [{ rightKey, wrongKey }];
  return pairs
    .map(([right, wrong]) => ({ rightKey: findKey(table, right), wrongKey: findKey(table, wrong) }))
    .filter((pair) => pair.rightKey !== undefined && pair.wrongKey !== undefined)
    .filter(
      (pair) =>
        (rightKey ?? pair.rightKey) === pair.rightKey && (wrongKey ?? pair.wrongKey) === pair.wrongKey,
    );
}

/** Runs of columns such as A, B, C or choice0, choice1. */
function findOptionRuns(table: Table, pattern: RegExp): string[][] {
  const parts = table.columns.flatMap((column) => {
    const [, prefix, suffix] = pattern.exec(squeezed(column)) ?? [];
    if (prefix === undefined || suffix === undefined) return [];
    const isNumber = /\d/.test(suffix);
    // Bare numbers are the columns of a file with no header.
    if (isNumber && prefix === '') return [];
    return [{ column, family: prefix + (isNumber ? '1' : 'a'), place: placeOf(suffix) + 1 }];
  });
  return [...groupBy(parts, ({ family }) => family).values()].flatMap((family) => {
    const byPlace = new Map(family.map(({ place, column }) => [place, column]));
    const run: string[] = [];
    for (let place = byPlace.has(0) ? 0 : 1; byPlace.has(place); place++) run.push(byPlace.get(place)!);
    return run.length > 1 ? [run] : [];
  });
}

/** Each set of columns that could hold the options. */
export function findOptions(table: Table, { optionLists, optionColumn }: ShapeNames): string[][] {
  const keys = findKeys(table, optionLists);
  const lists = keys.filter((key) => !keys.some((other) => key.startsWith(`${other}.`)));
  return [...lists.map((key) => [key]), ...findOptionRuns(table, optionColumn)];
}

function isVaried(table: Table, key: string): boolean {
  const texts = sampleAt(table, key).map(textOf);
  return isProse(texts) || 2 * new Set(texts).size > texts.length;
}

/** A question column with the options inside it. A dialogue between A and B with a 0/1 label is not one. */
export function findPackedQuestion(table: Table, answers: Column, given: Mapping): string | undefined {
  const { questionKey } = given;
  const mayBeNumbers = answers.key !== undefined && !findKeys(table, LABEL_NAMES).includes(answers.key);
  const pointsAtOption = (cell: unknown): boolean => {
    const answer = parseAnswer(cell);
    return answer?.letter !== undefined || (mayBeNumbers && answer?.number !== undefined);
  };
  if (!mostly(sampleOf(answers.cells), pointsAtOption)) return undefined;
  const keys =
    questionKey === undefined ? findKeys(table, [...QUESTION_NAMES, 'inputs', 'messages']) : [questionKey];
  return keys.find((key) => mostly(sampleAt(table, key), (cell) => unpackPrompt(promptOf(cell) ?? '')));
}

/** The question's column. One that repeats a couple of words, like COPA's "cause" and "effect", comes last. */
export function findQuestion(table: Table, taken: Taken): string | undefined {
  const isText = (cell: unknown): boolean => !isRecord(expandLiteral(cell)) || messagesOf(cell) !== undefined;
  const keys = findKeys(table, QUESTION_NAMES, taken).filter((key) => mostly(sampleAt(table, key), isText));
  return keys.find((key) => isVaried(table, key)) ?? keys[0];
}

/** The columns named like texts, less any that repeats a few words: an `output` of yes and no is the label again. */
export function findTexts(table: Table, taken: Taken): string[] {
  const named = findKeys(table, TEXT_NAMES, taken);
  const varied = named.filter((key) => isVaried(table, key));
  return varied.length > 0 ? varied : named;
}

/** The columns that hold running text, whatever they are called. */
export const findProse = (table: Table, taken: Taken): string[] =>
  table.columns.filter((key) => !taken.includes(key) && hasProseAt(table, key));

export const hasProseAt = (table: Table, key: string): boolean => isProse(sampleAt(table, key).map(textOf));

/** The columns that could hold the label. Of columns that sort the rows alike, the first stands for all. */
export function findLabels(table: Table, taken: Taken): string[] {
  const named = findKeys(table, LABEL_NAMES, taken);
  if (named.length === 0) return findKeys(table, ['answer'], taken);
  if (named.length === 1) return named;

  const groupings = named.flatMap((key) => {
    const labels = columnOf(table, key).cells.map((cell) => canonicalLabel(cell) ?? '');
    const indexOf = new Map([...new Set(labels)].map((label, index) => [label, index]));
    if (indexOf.size < 2 || whyNotClasses([...indexOf.keys()], labels.length)) return [];
    return { key, grouping: labels.map((label) => indexOf.get(label)).join() };
  });
  const unlike = firstOfEach(groupings, ({ grouping }) => grouping).map(({ key }) => key);
  return unlike.length > 0 ? unlike : named.slice(0, 1);
}
