import { type Interval, mean, meanEstimate, sum, wilsonInterval } from '@floor/stats';
import { isScored, type Solver, taskScore } from './log-index.js';
import type { CandidateResult, FloorResult, SolverScore } from './result.js';

const LARGEST_K = 32;

export function solverScore(solver: Solver, range: Interval): SolverScore {
  const tasks = [...solver.tasks.values()];
  const scores = tasks.map((attempts) => taskScore(attempts)).filter((score) => !Number.isNaN(score));
  const rows = sum(tasks.map((attempts) => attempts.length));
  const unscoredRows = rows - sum(tasks.map((attempts) => attempts.filter(isScored).length));
  const filledWith = (fill: number): number => mean(tasks.map((attempts) => taskScore(attempts, fill)));
  const estimate = scores.length > 0 ? meanEstimate(scores) : undefined;
  const passFail = estimate && scores.every((score) => score === 0 || score === 1);
  return {
    name: solver.name,
    tasks: tasks.length,
    scored: scores.length,
    rows,
    unscoredRows,
    score: estimate?.mean ?? null,
    standardError: estimate?.standardError ?? null,
    scoreInterval: passFail ? wilsonInterval(sum(scores), scores.length) : null,
    scoreBounds: unscoredRows > 0 ? { low: filledWith(range.low), high: filledWith(range.high) } : null,
  };
}

export function floorResult(floor: Solver, range: Interval): FloorResult {
  const tasks = [...floor.tasks];
  return {
    ...solverScore(floor, range),
    derived: tasks.every(([, attempts]) =>
      attempts.every((attempt) => attempt.derived || !isScored(attempt)),
    ),
    passed: tasks.filter(([, attempts]) => taskScore(attempts) >= range.high).map(([task]) => task),
  };
}

/** The mean, over tasks that have a floor, of the best floor score on each. */
export function perTaskFloorScore(floors: readonly Solver[]): number | null {
  const best = new Map<string, number>();
  for (const floor of floors) {
    for (const [task, attempts] of floor.tasks) {
      const score = taskScore(attempts);
      if (score > (best.get(task) ?? -Infinity)) best.set(task, score);
    }
  }
  return best.size > 0 ? mean([...best.values()]) : null;
}

/** pass^k (Yao et al., 2024): the mean of C(passes, k) / C(repeats, k), for each k that every scored task allows. */
export function passK(solver: Solver): CandidateResult['passK'] {
  if (!solver.passFail) return [];
  const tasks = [...solver.tasks.values()]
    .map((attempts) => ({
      repeats: attempts.filter(isScored).length,
      passes: attempts.filter((attempt) => attempt.score === 1).length,
    }))
    .filter(({ repeats }) => repeats > 0);
  const largest = tasks.reduce((least, { repeats }) => Math.min(least, repeats), LARGEST_K);
  if (tasks.length === 0 || largest < 2) return [];
  let chances = tasks.map(() => 1);
  return Array.from({ length: largest }, (_, drawn) => {
    chances = tasks.map(
      ({ passes, repeats }, i) => (chances[i]! * Math.max(0, passes - drawn)) / (repeats - drawn),
    );
    return { k: drawn + 1, value: mean(chances) };
  });
}
