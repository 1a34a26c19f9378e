import { countOf, type Warning } from '@floor/core';
import type { Findings } from './findings.js';
import { daysBetween, type TimeSpan, type Wave } from './read/cells.js';
import type { DriftResult } from './result.js';

/** The warning for a count above 0, and otherwise none. */
export function warnOf(count: number, code: string, message: (count: number) => string): Warning[] {
  return count > 0 ? [{ code, message: message(count) }] : [];
}

export const warnIf = (applies: boolean, code: string, message: string): Warning[] =>
  applies ? [{ code, message }] : [];

const cells = (count: number): string => countOf(count, 'cell');

const isIdentical = ({ draws }: Wave): boolean =>
  draws.length > 1 && draws.every(({ text }) => text === draws[0]!.text);

const intersect = (a: TimeSpan | null, b: TimeSpan | null): boolean =>
  a !== null && b !== null && a.start <= b.end && b.start <= a.end;

const overlap = ([early, late]: [Wave, Wave]): boolean =>
  intersect(early.span, late.span) ||
  (daysBetween(early, late) === 0 && intersect(early.wholeSpan, late.wholeSpan));

/** Signs that the draws are not what the test takes them for. */
export function captureWarnings(compared: readonly [Wave, Wave][], wordlessAnswers: number): Warning[] {
  return [
    ...warnOf(
      compared.filter((waves) => waves.some(isIdentical)).length,
      'identical_repeats',
      (count) =>
        `All the repeats of a wave are identical in ${cells(count)}. If a cache served them they are one draw, ` +
        'the floor is too high, and ordinary rewording will look like drift.',
    ),
    ...warnOf(
      compared.filter(overlap).length,
      'overlapping_waves',
      (count) =>
        `The two waves overlap in time in ${cells(count)}, so a difference there is not caused by time.`,
    ),
    ...warnOf(
      wordlessAnswers,
      'wordless_answers',
      (count) =>
        `No word is left to compare in ${countOf(count, 'answer')}: stopwords and words of one or two characters ` +
        'do not count. A pair of such answers is left out, and against any other answer they score 0.',
    ),
  ];
}

/** What the verdict does not cover. */
export function coverageWarnings(result: Omit<DriftResult, 'warnings' | keyof Findings>): Warning[] {
  const { leftOut, verdict, domains } = result;
  return [
    ...warnOf(
      leftOut?.unpairedCells ?? 0,
      'unpaired_cells',
      (count) => `Left out ${cells(count)} with answers in only one of the waves, or in neither.`,
    ),
    ...warnOf(
      Math.max(leftOut?.rewordedCells ?? 0, leftOut?.rewordedGapPairs ?? 0),
      'reworded_questions',
      (count) =>
        `Left out ${countOf(count, 'pair')} of waves in which the question's text differs. ` +
        `That takes ${cells(leftOut!.rewordedCells)} out of the floor test.`,
    ),
    ...warnOf(
      result.cells - (result.cellsWithFloor ?? result.cells),
      'no_floor',
      (count) => `Left out of the test: ${cells(count)} with no pair of repeats, and so no floor.`,
    ),
    ...warnIf(
      domains?.verdict === 'DRIFT' && verdict !== 'DRIFT',
      'domains_drifted',
      'The cited domains changed beyond their own floor. The verdict is about the text alone.',
    ),
  ];
}
