import { distinct, groupBy } from '@floor/core';
import { TOLERANCE } from '@floor/results';
import { mapEstimate, mean, median } from '@floor/stats';
import type { Measured } from '../estimate/differences.js';
import { orNull } from '../estimate/metrics.js';
import type { SystemResult } from '../result.js';
import { type AnswerScore, winOf } from '../series/cells.js';
import type { Series } from '../series/series.js';
import { controlledWins } from './length-model.js';

/** With fewer of a judge's answers than this on one side of equal length, the figure would be an extrapolation. */
const LEAST_ON_A_SIDE = { share: 0.05, answers: 5 };

interface Answer {
  unit: string;
  id: string;
  length: number;
  /** The length that it is held against: the reference's, or else the question's median. */
  against: number | undefined;
  win: number;
}

function answersOf({ series, estimate: { items } }: Measured, reference: Series | undefined): Answer[] {
  const theirs = new Map(reference?.items.map(({ id, slots }) => [id, slots]));
  // Two scores that always add up to the scale are the judge's probability of a win, which says more than its verdict.
  const addsUp = (cell: AnswerScore) =>
    Math.abs(cell.score + cell.reference - series.span) < 1e-3 + TOLERANCE;
  const isShare =
    !series.hasVerdicts || (series.hasReference && items.every(({ cells }) => cells.every(addsUp)));
  return items.flatMap(({ item: { id, unit, slots }, cells }) =>
    cells.flatMap((cell, run) => {
      const { length, referenceLength } = slots[run]![0]!.judgment ?? {};
      const against = reference
        ? theirs.get(id)?.[Math.max(0, reference.runs.indexOf(series.runs[run]!))]?.[0]?.judgment?.length
        : referenceLength;
      const win = isShare ? Math.min(1, Math.max(0, cell.score / series.span)) : winOf(cell);
      return length === undefined || (series.hasVerdicts && against === undefined)
        ? []
        : { id, unit, length, against, win };
    }),
  );
}

/** The scores of one judge's candidates, had their answers been of equal length. */
export function controlLength(
  peers: readonly Measured[],
): Map<Series, Pick<SystemResult, 'length' | 'lengthControlled'>> {
  const reference = peers.find(({ series }) => series.role === 'reference')?.series;
  const systems = peers.flatMap((peer) => {
    const { series, estimate } = peer;
    const answers = series.role === 'candidate' ? answersOf(peer, reference) : [];
    return 2 * answers.length > estimate.items.length * series.runs.length ? { series, answers } : [];
  });
  const all = systems.flatMap(({ answers }) => answers);
  const unpaired = all.filter(({ against }) => against === undefined);
  for (const alike of groupBy(unpaired, ({ id }) => id).values()) {
    const middle = median(alike.map(({ length }) => length));
    for (const answer of alike) answer.against = middle;
  }
  const gapOf = ({ length, against }: Answer): number => length - against!;
  const onSide = (side: number): number => all.filter((answer) => side * gapOf(answer) > 0).length;
  const [shorter, longer] = [onSide(-1), onSide(1)];
  if (shorter + longer === 0) return new Map();

  const fewest = Math.min(shorter, longer);
  const withheld =
    fewest < Math.max(LEAST_ON_A_SIDE.answers, LEAST_ON_A_SIDE.share * all.length)
      ? `only ${fewest} of the judge's ${all.length} answers are ${shorter < longer ? 'shorter' : 'longer'} than what they are held against, so equal length would be a guess`
      : null;
  const numbers = new Map(distinct(all, 'unit').map((unit, at) => [unit, at]));
  const fitted = systems.map(({ answers }) => ({
    questions: answers.map(({ unit }) => numbers.get(unit)!),
    wins: answers.map(({ win }) => win),
    gaps: answers.map(gapOf),
  }));
  const wins = withheld ? [] : controlledWins(fitted, numbers.size);
  return new Map(
    systems.map(({ series, answers }, at) => {
      const [from, span] = series.hasVerdicts ? [0, 1] : [series.min, series.span];
      const onScale = (share: number): number => from + span * share;
      const decided = answers.filter(
        (answer) => series.hasVerdicts && gapOf(answer) !== 0 && answer.win !== 0.5,
      );
      const length = {
        answers: answers.length,
        uncontrolled: onScale(mean(answers.map(({ win }) => win))),
        longerWins: orNull(mean(decided.map((answer) => Number(gapOf(answer) > 0 === answer.win > 0.5)))),
        withheld,
      };
      return [series, { length, lengthControlled: wins[at] ? mapEstimate(wins[at], onScale) : null }];
    }),
  );
}
