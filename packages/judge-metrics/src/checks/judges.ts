import { differenceOf, type Measured } from '../estimate/differences.js';
import type { JudgeAgreement } from '../result.js';
import type { AnswerScore } from '../series/cells.js';
import { agreementOf } from './agreement.js';

/** The cells of the answers that both judges scored. */
function sharedAnswers(first: Measured, second: Measured): [AnswerScore, AnswerScore][] {
  const [ours, theirs] = [first.series.runs, second.series.runs];
  // Runs that are named after their files have no names in common, and pair off in order.
  const byName = ours.some((run) => theirs.includes(run));
  const matching = ours.map((run, index) => (byName ? theirs.indexOf(run) : index));
  const theirCells = new Map(second.estimate.items.map(({ item, cells }) => [item.id, cells]));
  return first.estimate.items.flatMap(({ item, cells }) =>
    cells.flatMap((cell, run): [AnswerScore, AnswerScore][] => {
      const other = theirCells.get(item.id)?.[matching[run]!];
      return other ? [[cell, other]] : [];
    }),
  );
}

/** Compares each two judges that scored the same system. */
export function compareJudges(all: readonly Measured[]): JudgeAgreement[] {
  const candidates = all.filter(({ series }) => series.role === 'candidate');
  return candidates.flatMap((first, index) =>
    candidates.slice(index + 1).flatMap((second): JudgeAgreement[] => {
      const [a, b] = [first.series, second.series];
      const both = a.name === b.name && a.reference === b.reference && differenceOf(first, second);
      if (!both) return [];
      const has = { verdicts: a.hasVerdicts && b.hasVerdicts, scores: a.hasScores && b.hasScores };
      const agreement = agreementOf(sharedAnswers(first, second), has);
      const gap = { metric: both.metric, difference: both[both.metric] };
      return [{ system: a.name, judges: [a.judge ?? null, b.judge ?? null], ...agreement, ...gap }];
    }),
  );
}
