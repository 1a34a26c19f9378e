import { type Attempt, type Solver, taskScore } from '@floor/results';
import { boundedMean, holm } from '@floor/stats';
import { type Analysis, samplesOf, weightsOf } from './analysis.js';
import type { Comparison } from './result.js';

const MOST_FULLY_COMPARED = 12;

/** Paired differences between candidates, which are given best first. */
export function compareCandidates(candidates: readonly Solver[], analysis: Analysis): Comparison[] {
  const tooMany = candidates.length > MOST_FULLY_COMPARED;
  if (tooMany) {
    analysis.warnings.push({
      code: 'many_candidates',
      message: `With more than ${MOST_FULLY_COMPARED} candidates, each is compared with the best one only.`,
    });
  }
  const made = (tooMany ? candidates.slice(0, 1) : candidates).flatMap((first, i) =>
    candidates.slice(i + 1).flatMap((second) => compare(first, second, analysis) ?? []),
  );
  // Picking the best one looked at every pair, so every pair counts towards the correction.
  const unmade = tooMany ? (candidates.length * (candidates.length - 1)) / 2 - made.length : 0;
  const adjusted = holm(made.map(({ p }) => p).concat(Array<number>(unmade).fill(1)));
  return made.map((comparison, i) => ({ ...comparison, adjP: adjusted[i]! }));
}

const packOf = (attempts: readonly Attempt[]): string | undefined => attempts.find(({ pack }) => pack)?.pack;

function compare(first: Solver, second: Solver, analysis: Analysis): Omit<Comparison, 'adjP'> | undefined {
  const { warnings } = analysis;
  const tasks: string[] = [];
  const firstScores: number[] = [];
  const secondScores: number[] = [];
  for (const [task, attempts] of first.tasks) {
    const others = second.tasks.get(task);
    if (!others) continue;
    const [pack, otherPack] = [packOf(attempts), packOf(others)];
    if (pack && otherPack && pack !== otherPack) {
      const message = `${first.name} and ${second.name} ran on different packs, and are not compared.`;
      warnings.push({ code: 'packs_differ', message });
      return undefined;
    }
    const [score, otherScore] = [taskScore(attempts), taskScore(others)];
    if (Number.isNaN(score + otherScore)) continue;
    tasks.push(task);
    firstScores.push(score);
    secondScores.push(otherScore);
  }
  if (tasks.length === 0) return undefined;

  const scores = {
    values: Float64Array.from(firstScores),
    baseline: Float64Array.from(secondScores),
    weights: weightsOf(tasks, analysis),
    of: [first.name, second.name],
  };
  const { value, low, high, p, method, guarded } = boundedMean(samplesOf(tasks, scores, analysis));
  const difference = { value, low, high, method, guarded };
  return { first: first.name, second: second.name, tasks: tasks.length, difference, p };
}
