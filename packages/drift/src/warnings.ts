import { countOf, distinct, type Warning, warningsFrom } from '@floor/core';
import { isForeign } from './facts/language.js';
import type { Channel, Findings } from './findings.js';
import { type CellWaves, daysBetween, type TimeSpan, type Wave } from './read/cells.js';
import type { DriftResult } from './result.js';

const cells = (count: number): string => countOf(count, 'cell');

const isIdentical = ({ draws }: Wave): boolean =>
  draws.length > 1 && draws.every(({ text }) => text === draws[0]!.text);

const intersect = (a: TimeSpan | null, b: TimeSpan | null): boolean =>
  a !== null && b !== null && a.start <= b.end && b.start <= a.end;

const overlap = ([early, late]: [Wave, Wave]): boolean =>
  intersect(early.span, late.span) ||
  (daysBetween(early, late) === 0 && intersect(early.wholeSpan, late.wholeSpan));

/** Signs that the draws are not what the test takes them for. */
export function captureWarnings(compared: readonly [Wave, Wave][], wordless: number): Warning[] {
  const identical = compared.filter((waves) => waves.some(isIdentical)).length;
  const overlapping = compared.filter(overlap).length;
  return warningsFrom({
    identical_repeats:
      identical &&
      `All the repeats of a wave are identical in ${cells(identical)}. If a cache served them they are one draw, the floor is too high, and ordinary rewording will look like drift.`,
    overlapping_waves:
      overlapping &&
      `The two waves overlap in time in ${cells(overlapping)}, so a difference there is not caused by time.`,
    wordless_answers:
      wordless &&
      `No word is left to compare in ${countOf(wordless, 'answer')}: stopwords and words of one or two characters do not count. A pair of such answers is left out, and against any other answer they score 0.`,
  });
}

/** What the verdict does not cover. */
export function coverageWarnings(result: Omit<DriftResult, 'warnings' | keyof Findings>): Warning[] {
  const { unpairedCells = 0, rewordedCells = 0, rewordedGapPairs = 0 } = result.leftOut ?? {};
  const reworded = Math.max(rewordedCells, rewordedGapPairs);
  const unrepeated = result.cells - (result.cellsWithFloor ?? result.cells);
  return warningsFrom({
    unpaired_cells:
      unpairedCells &&
      `Left out ${cells(unpairedCells)} with answers in only one of the waves, or in neither.`,
    reworded_questions:
      reworded &&
      `Left out ${countOf(reworded, 'pair')} of waves in which the question's text differs. That takes ${cells(rewordedCells)} out of the floor test.`,
    no_floor:
      unrepeated && `Left out of the test: ${cells(unrepeated)} with no pair of repeats, and so no floor.`,
    domains_drifted:
      result.domains?.verdict === 'DRIFT' &&
      result.verdict !== 'DRIFT' &&
      'The cited domains changed beyond their own floor. The verdict is about the text alone.',
  });
}

const hasForeignAnswers = ({ waves }: CellWaves): boolean =>
  [waves[0]!, waves.at(-1)!].some(({ draws }) => isForeign(draws[0]!.text) && isForeign(draws.at(-1)!.text));

/** What the channels could not see. */
export function channelWarnings(
  all: CellWaves[],
  on: Channel[],
  hasNoFacts: boolean,
  hasVectors: boolean,
): Warning[] {
  const foreign = on.includes('facts') && all.filter(hasForeignAnswers).length;
  return warningsFrom({
    negation_not_checked:
      foreign &&
      `The answers of ${cells(foreign)} do not look like English, and the list of negation words is English. Their numbers and options are compared, but an added negation is not seen as a change of fact.`,
    no_facts:
      hasNoFacts &&
      !on.includes('wording') &&
      'No answer of the early or the late wave states a number, name, date, option, yes or no, or negation, so their facts agree by default.',
    meaning_is_off:
      hasVectors &&
      !on.includes('meaning') &&
      'No vectors were made or read, since the meaning channel is off.',
    one_question:
      on.includes('meaning') &&
      distinct(all, 'questionId').length < 2 &&
      'With one question, unrelated answers are taken to have a cosine of 0. A model whose cosines are all high will miss a change of meaning.',
  });
}
