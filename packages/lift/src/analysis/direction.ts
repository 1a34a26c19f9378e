// A lift is always taken on scores for which higher is better. Others are reversed within their scale first.

import type { Estimate, Interval } from '@floor/stats';
import type { Attempt, Matrix } from '@floor/results';
import type { CandidateResult, LiftResult, SolverScore } from './result.js';

/** Reverses a score within its scale, without leaving rounding error on a round figure. */
export const reverseScore = (score: number, { low, high }: Interval): number =>
  Math.min(high, Math.max(low, Math.round((low + high - score) * 1e12) / 1e12));

/** Reverses, in place, the scores of the tasks on which lower is better. */
export function reverseLog(log: Matrix, range: Interval, isLower: (task: string) => boolean): void {
  const reversed = (attempt: Attempt): Attempt =>
    attempt.score === null ? attempt : { ...attempt, score: reverseScore(attempt.score, range) };
  for (const solver of [...log.floors, ...log.candidates]) {
    for (const [task, attempts] of solver.tasks) {
      if (!isLower(task)) continue;
      solver.passFail &&= range.low + range.high === 1;
      solver.tasks.set(task, attempts.map(reversed));
    }
  }
}

/** The result of a reversed log, with its scores as the log has them. Lifts and differences stay gains. */
export function restoreDirection(result: LiftResult): LiftResult {
  const reverse = (score: number): number => reverseScore(score, result.settings.range);
  const orNull = (score: number | null): number | null => (score === null ? null : reverse(score));
  const ends = ({ low, high }: Interval): Interval => ({ low: reverse(high), high: reverse(low) });
  const figure = <Of extends Estimate>(of: Of): Of => ({ ...of, ...ends(of), value: reverse(of.value) });
  const scored = <Of extends { score: number }>(of: Of): Of => ({ ...of, score: reverse(of.score) });
  const own = <Solver extends SolverScore>(solver: Solver): Solver => ({
    ...solver,
    score: orNull(solver.score),
    scoreInterval: solver.scoreInterval && ends(solver.scoreInterval),
    scoreBounds: solver.scoreBounds && ends(solver.scoreBounds),
    weighted: solver.weighted && figure(solver.weighted),
  });
  const candidate = (solver: CandidateResult): CandidateResult => ({
    ...own(solver),
    corrected: solver.corrected && figure(solver.corrected),
    floor: solver.floor && scored(solver.floor),
    perTaskFloor: orNull(solver.perTaskFloor),
    freeTasks: solver.freeTasks && {
      tasks: solver.freeTasks.tasks,
      score: orNull(solver.freeTasks.score),
      scoreElsewhere: orNull(solver.freeTasks.scoreElsewhere),
    },
    categories: solver.categories.map((each) => ({
      ...scored(each),
      floor: each.floor && scored(each.floor),
    })),
    macroScore: solver.macroScore && { ...solver.macroScore, mean: reverse(solver.macroScore.mean) },
  });
  const [floors, solvers] = [result.floors.map(own), result.solvers.map(candidate)];
  return { ...result, floors, perTaskFloor: orNull(result.perTaskFloor), solvers };
}
