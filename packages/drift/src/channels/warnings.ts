import { countOf, listSome, optionName, quote, type Warning, withThousands } from '@floor/core';
import { isForeign } from '../facts/language.js';
import type { Channel, Findings, Verdict } from '../findings.js';
import type { CellWaves } from '../read/cells.js';
import { warnIf, warnOf } from '../warnings.js';
import { MOST_TIMELINE_WAVES } from './channels.js';

interface Circumstances {
  cells: readonly CellWaves[];
  /** The verdict between the early and the late wave alone. */
  atEnds: Verdict;
  empty: readonly Channel[];
  failed: readonly string[];
  tooManyWaves: boolean;
  hasVectors: boolean;
}

const hasForeignAnswers = ({ waves }: CellWaves): boolean =>
  [waves[0]!, waves.at(-1)!].some(({ draws }) => isForeign(draws[0]!.text) && isForeign(draws.at(-1)!.text));

/** What the channels and the timeline could not see, or saw without it setting the verdict. */
export function channelWarnings(
  { verdict, on, eachWave, timeline }: Pick<Findings, 'on' | 'eachWave' | 'timeline'> & { verdict: Verdict },
  { cells, atEnds, empty, failed, tooManyWaves, hasVectors }: Circumstances,
): Warning[] {
  const drifted = timeline.filter((wave) => wave.verdict === 'DRIFT').map(({ wave }) => quote(wave));
  return [
    ...warnIf(
      failed.length > 0,
      'failed_waves',
      `Most questions got no answer in ${listSome(failed.map(quote))}.`,
    ),
    ...warnOf(
      verdict === 'DRIFT' ? 0 : drifted.length,
      'drift_in_timeline',
      () =>
        `The answers changed in ${listSome(drifted)}. Only with ${optionName('eachWave')} does that set the verdict.`,
    ),
    ...warnIf(
      eachWave && atEnds === 'DRIFT' && verdict !== 'DRIFT',
      'drift_at_ends',
      'The last wave alone differs from the first, but not by enough once the number of waves is allowed for.',
    ),
    ...warnOf(
      on.includes('facts') ? cells.filter(hasForeignAnswers).length : 0,
      'negation_not_checked',
      (count) =>
        `The answers of ${countOf(count, 'cell')} do not look like English, and the list of negation words is English. ` +
        'Their numbers and options are compared, but an added negation is not seen as a change of fact.',
    ),
    ...warnIf(
      empty.includes('facts') && !on.includes('wording') && atEnds !== 'UNTESTABLE',
      'no_facts',
      'No answer of the early or the late wave states a number, date, option, yes or no, or negation, so their facts agree by default.',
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
    ...warnIf(
      tooManyWaves,
      'timeline_skipped',
      `There is no timeline: its limit is ${withThousands(MOST_TIMELINE_WAVES)} waves.`,
    ),
  ];
}
