import { countOf, type Warning } from '@floor/core';
import { isForeign } from '../facts/language.js';
import type { Channel } from '../findings.js';
import type { CellWaves } from '../read/cells.js';
import { warnIf, warnOf } from '../warnings.js';

const hasForeignAnswers = ({ waves }: CellWaves): boolean =>
  [waves[0]!, waves.at(-1)!].some(({ draws }) => isForeign(draws[0]!.text) && isForeign(draws.at(-1)!.text));

/** What the channels could not see. */
export function channelWarnings(
  cells: readonly CellWaves[],
  on: readonly Channel[],
  empty: readonly Channel[],
  hasVectors: boolean,
): Warning[] {
  return [
    ...warnOf(
      on.includes('facts') ? cells.filter(hasForeignAnswers).length : 0,
      'negation_not_checked',
      (count) =>
        `The answers of ${countOf(count, 'cell')} do not look like English, and the list of negation words is English. ` +
        'Their numbers and options are compared, but an added negation is not seen as a change of fact.',
    ),
    ...warnIf(
      empty.includes('facts') && !on.includes('wording'),
      'no_facts',
      'No answer of the early or the late wave states a number, name, date, option, yes or no, or negation, so their facts agree by default.',
    ),
    ...warnIf(
      hasVectors && !on.includes('meaning'),
      'meaning_is_off',
      'No vectors were made or read, since the meaning channel is off.',
    ),
    ...warnIf(
      on.includes('meaning') && cells.every(({ questionId }) => questionId === cells[0]!.questionId),
      'one_question',
      'With one question, unrelated answers are taken to have a cosine of 0. A model whose cosines are all high will miss a change of meaning.',
    ),
  ];
}
