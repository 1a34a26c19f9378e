import { foldAnswer, resultOf, toTargets } from '../answers.js';
import type { ImportedLog } from '../imported-log.js';
import type { ResultRow } from '../row.js';

const LONGEST_ANSWER = 100;

/** Why no floor follows from a log's scores, whatever its targets; undefined if one may. */
export function whyNoFloor({ tool, rows, lowerIsBetter, lowerIsBetterIn }: ImportedLog): string | undefined {
  if (lowerIsBetter || lowerIsBetterIn.size > 0)
    return 'its score is an error, which an answer key does not give';
  if (rows.some(({ score }) => score !== null && (score < 0 || score > 1)))
    return 'its scores are not from 0 to 1';
  // In a table, a fraction may be a mean of repeats. A half is Inspect's partial grade.
  const isGraded = tool !== 'table' && rows.some(({ score }) => score !== null && (2 * score) % 1 !== 0);
  return isGraded ? 'its metric gives partial credit, which an answer key does not' : undefined;
}

/**
 * Why a benchmark's targets are no answer key; undefined if they are one. A target may also be a rubric, a test program
 * or a placeholder. The right answers in its logs show which, where they have any.
 */
export function whyNoKey(rows: readonly ResultRow[], keyDoubt: string | undefined): string | undefined {
  const keyed = rows.filter(({ targets }) => targets?.length);
  if (keyed.length === 0) return keyDoubt ?? 'it has no targets';
  const right = keyed.filter(({ score, answer }) => score === 1 && answer !== undefined);
  if (right.length > 0) {
    const holding = right.filter(({ answer, targets }) =>
      targets!.some((target) => foldAnswer(answer!).includes(foldAnswer(target))),
    );
    return 2 * holding.length >= right.length ? undefined : 'its right answers do not hold their targets';
  }
  const long = keyed.filter(({ targets }) =>
    targets!.every((target) => target.length > LONGEST_ANSWER || target.includes('\n')),
  );
  return keyDoubt ?? (2 * long.length > keyed.length ? 'its targets are passages, not answers' : undefined);
}

/** The answers that a target accepts. A worked solution, as in GSM8K, ends with its answer after `####`. */
export const keyOf = (target: unknown): string[] => toTargets(target).map((text) => resultOf(text) ?? text);

/** An answer that is short enough for two systems to agree on. */
export const pickOf = (answer: string | undefined): string | undefined =>
  answer && answer.length <= LONGEST_ANSWER && !/^(n\/a|nan|null)$/i.test(answer) ? answer : undefined;
