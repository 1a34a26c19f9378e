import type { Winner } from '@floor/results';
import { cohenKappa, correlation, mean } from '@floor/stats';
import type { Agreement } from '../result.js';
import { type AnswerScore, winnerOf } from '../series/cells.js';

const WINNERS: readonly Winner[] = ['system', 'tie', 'reference'];

/** The agreement of two raters on the same answers. Kappa is Cohen's (1960), over win, tie and loss. */
export function agreementOf(
  pairs: readonly (readonly [AnswerScore, AnswerScore])[],
  has: { verdicts: boolean; scores: boolean },
): Agreement {
  const verdicts = has.verdicts ? pairs.map((pair) => pair.map(winnerOf)) : [];
  const observed = mean(verdicts.map(([a, b]) => Number(a === b)));
  const scores = (side: 0 | 1) => pairs.map((pair) => pair[side].score);
  return {
    answers: pairs.length,
    agreement: verdicts.length > 0 ? observed : null,
    kappa: cohenKappa(verdicts, WINNERS),
    scoreCorrelation: has.scores ? correlation(scores(0), scores(1)) : null,
  };
}
