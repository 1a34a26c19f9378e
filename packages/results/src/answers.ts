import { compareText, groupBy, toText } from '@floor/core';

/** @internal */
export const foldAnswer = (answer: string): string =>
  answer.normalize('NFC').trim().replace(/\s+/g, ' ').toLowerCase();

/** One accepted answer or a list of them, without the blank ones. @internal */
export function toTargets(value: unknown): string[] {
  const values: unknown[] = Array.isArray(value) ? value : [value];
  return values.map((target) => toText(target)?.trim() ?? '').filter(Boolean);
}

/** What follows the `####` of a worked solution, as GSM8K has them. @internal */
export const resultOf = (target: string): string | undefined =>
  /(?:^|\s)#### *([^\s#][^\n#]*)$/.exec(target)?.[1];

/** The distinct answers, by how many tasks accept them. Each keeps its first spelling. @internal */
export function commonestAnswers(targets: Iterable<readonly string[]>): string[] {
  const accepted = [...targets].flatMap((answers) =>
    [...groupBy(answers, foldAnswer).values()].map(([first]) => first!),
  );
  return [...groupBy(accepted, foldAnswer)]
    .sort(([a, as], [b, bs]) => bs.length - as.length || compareText(a, b))
    .map(([, [first]]) => first!);
}
