import { isScored, type Solver, taskScore } from '@floor/results';
import { boundedMean, type Estimate, estimateOf, sum } from '@floor/stats';
import { type Analysis, samplesOf, sharesOf, weightsOf } from './analysis.js';
import type { FloorResult, SolverScore } from './result.js';
import { effectiveRows, weightedMean } from './samples.js';

function weightedScore(tasks: string[], values: Float64Array, analysis: Analysis): SolverScore['weighted'] {
  const weights = analysis.weights && weightsOf(tasks, analysis);
  if (!weights || sum(weights) === 0) return null;
  const estimate = estimateOf(boundedMean(samplesOf(tasks, { values, weights }, analysis)));
  return { ...estimate, effectiveRows: effectiveRows(weights) };
}

export function solverScore(solver: Solver, analysis: Analysis): SolverScore {
  const { range } = analysis.settings;
  const [tasks, repeats] = [[...solver.tasks.keys()], [...solver.tasks.values()]];
  const scoresWith = (fill?: number): Float64Array =>
    new Float64Array(repeats.map((attempts) => taskScore(attempts, fill)));
  const all = scoresWith();
  const scored = all.includes(NaN) ? tasks.filter((_, i) => !Number.isNaN(all[i])) : tasks;
  const scores = all.filter((score) => !Number.isNaN(score));
  const rows = sum(repeats.map((attempts) => attempts.length));
  const unscoredRows = rows - sum(repeats.map((attempts) => attempts.filter(isScored).length));
  const filledWith = (fill: number): number => weightedMean(scoresWith(fill), sharesOf(tasks, analysis));
  const shares = sharesOf(scored, analysis);
  const own = scores.length && boundedMean(samplesOf(scored, { values: scores, weights: shares }, analysis));
  return {
    name: solver.name,
    tasks: tasks.length,
    scored: scores.length,
    rows,
    unscoredRows,
    score: scores.length > 0 ? weightedMean(scores, shares) : null,
    standardError: own && scores.length > 1 ? own.standardError : null,
    scoreInterval: own ? { low: own.low, high: own.high } : null,
    scoreBounds: unscoredRows > 0 ? { low: filledWith(range.low), high: filledWith(range.high) } : null,
    weighted: weightedScore(scored, scores, analysis),
  };
}

/** The score that people would give a candidate's scored tasks. */
export function correctedScore({ name, tasks: all }: Solver, analysis: Analysis): Estimate {
  const tasks = [...all.keys()].filter((task) => all.get(task)!.some(isScored));
  const values = Float64Array.from(tasks, (task) => taskScore(all.get(task)!));
  const scores = { values, weights: weightsOf(tasks, analysis), of: [name] };
  return estimateOf(boundedMean(samplesOf(tasks, scores, analysis)));
}

export function floorResult(floor: Solver, analysis: Analysis): FloorResult {
  const { range } = analysis.settings;
  const tasks = [...floor.tasks];
  return {
    ...solverScore(floor, analysis),
    derived: tasks.every(([, attempts]) => attempts.every((each) => each.derived || !isScored(each))),
    passed: tasks.filter(([, attempts]) => taskScore(attempts) >= range.high).map(([task]) => task),
  };
}

/** The mean, over tasks that have a floor, of the best floor score on each. */
export function perTaskFloorScore(analysis: Analysis): number | null {
  const best = new Map<string, number>();
  for (const floor of analysis.log.floors) {
    for (const [task, attempts] of floor.tasks) {
      const score = taskScore(attempts);
      if (score > (best.get(task) ?? -Infinity)) best.set(task, score);
    }
  }
  if (best.size === 0) return null;
  return weightedMean(Float64Array.from(best.values()), sharesOf([...best.keys()], analysis));
}
