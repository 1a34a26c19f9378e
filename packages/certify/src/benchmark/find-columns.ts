import { expandLiteral, groupBy, isRecord, type Table } from '@floor/core';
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
  textOf,
} from './cells.js';
import { canonicalLabel, whyNotClasses } from './classes.js';
import type { Mapping } from './mapping.js';
import { LABEL_NAMES, QUESTION_NAMES, type ShapeNames, TEXT_NAMES } from './names.js';
import { isProse } from './other-columns.js';
import { unpackPrompt } from './prompt.js';

/** The pairs of right and wrong columns that agree with the options given. */
export function findPairs(
  table: Table,
  { rightKey, wrongKey }: Mapping,
  { pairs }: ShapeNames,
): { rightKey: string; wrongKey: string }[] {
  if (rightKey !== undefined && wrongKey !== undefined) return [{ rightKey, wrongKey }];
  return pairs.flatMap((names) => {
    const [right, wrong] = names.map((name) => findKey(table, name));
    if (right === undefined || wrong === undefined) return [];
    return (rightKey ?? right) === right && (wrongKey ?? wrong) === wrong
      ? [{ rightKey: right, wrongKey: wrong }]
      : [];
  });
}

/** Runs of columns such as A, B, C or choice0, choice1. */
function findOptionRuns(table: Table, pattern: RegExp): string[][] {
  const parts = table.columns.flatMap((column) => {
    const [, prefix, suffix] = pattern.exec(column.toLowerCase().replace(/[\s_.()-]+/g, '')) ?? [];
    if (prefix === undefined || suffix === undefined) return [];
    const isNumber = /\d/.test(suffix);
    // Bare numbers are the columns of a file with no header.
    if (isNumber && prefix === '') return [];
    const place = isNumber ? Number(suffix) : suffix.charCodeAt(0) - 'a'.charCodeAt(0) + 1;
    return [{ column, family: prefix + (isNumber ? '1' : 'a'), place }];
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
  const runs = findOptionRuns(table, optionColumn);
  const lists = findKeys(table, optionLists).filter(
    (key, _, all) => !all.some((other) => key.startsWith(`${other}.`)),
  );
  return [...lists.map((key) => [key]), ...runs];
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
  const hasOptions = (cell: unknown): boolean => Boolean(unpackPrompt(promptOf(cell) ?? ''));
  const keys = findKeys(table, [...QUESTION_NAMES, 'inputs', 'messages']);
  return (questionKey === undefined ? keys : [questionKey]).find((key) =>
    mostly(sampleAt(table, key), hasOptions),
  );
}

/** The question's column. One that repeats a couple of words, like COPA's "cause" and "effect", comes last. */
export function findQuestion(table: Table, taken: readonly (string | undefined)[]): string | undefined {
  const isText = (cell: unknown): boolean => !isRecord(expandLiteral(cell)) || messagesOf(cell) !== undefined;
  const keys = findKeys(table, QUESTION_NAMES).filter(
    (key) => !taken.includes(key) && mostly(sampleAt(table, key), isText),
  );
  return keys.find((key) => isVaried(table, key)) ?? keys[0];
}

/** The columns named like texts, less any that repeats a few words: an `output` of yes and no is the label again. */
export function findTexts(table: Table, taken: readonly (string | undefined)[]): string[] {
  const named = findKeys(table, TEXT_NAMES).filter((key) => !taken.includes(key));
  const varied = named.filter((key) => isVaried(table, key));
  return varied.length > 0 ? varied : named;
}

/** The columns that hold running text, whatever they are called. */
export const findProse = (table: Table, taken: readonly (string | undefined)[]): string[] =>
  table.columns.filter((key) => !taken.includes(key) && isProse(sampleAt(table, key).map(textOf)));

/** The columns that could hold the label. Of columns that sort the rows alike, the first stands for all. */
export function findLabels(table: Table, taken: readonly (string | undefined)[]): string[] {
  const named = findKeys(table, LABEL_NAMES).filter((key) => !taken.includes(key));
  if (named.length === 0) return findKeys(table, ['answer']).filter((key) => !taken.includes(key));
  if (named.length === 1) return named;

  const byGrouping = new Map<string, string>();
  for (const key of named) {
    const labels = columnOf(table, key).cells.map((cell) => canonicalLabel(cell) ?? '');
    const indexOf = new Map([...new Set(labels)].map((label, index) => [label, index]));
    if (indexOf.size < 2 || whyNotClasses([...indexOf.keys()], labels.length)) continue;
    const grouping = labels.map((label) => indexOf.get(label)).join();
    if (!byGrouping.has(grouping)) byGrouping.set(grouping, key);
  }
  return byGrouping.size > 0 ? [...byGrouping.values()] : named.slice(0, 1);
}
