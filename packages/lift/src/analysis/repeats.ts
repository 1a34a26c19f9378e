import { isScored, type Solver } from '@floor/results';
import { boundedMean, type BoundedSample, type Estimate, estimateOf, mean, sum } from '@floor/stats';

const LARGEST_K = 32;

/** What a system's repeats show, and what they took. */
export interface RepeatFigures {
  /** The chance that one of k repeats passes, and that all do, for k = 1, 2, …; empty unless scores are pass/fail and repeated. */
  passAt: (Estimate & { k: number })[];
  passK: { k: number; value: number }[];
  /** The mean for one attempt at a task; null if the log does not say. */
  cost: number | null;
  tokens: number | null;
}

/**
 * pass@k is 1 − C(fails, k) / C(repeats, k) (Chen et al., 2021), and pass^k is C(passes, k) / C(repeats, k) (Yao et al.,
 * 2024), for each k that every scored task allows. `samplesOf` says how a figure for each task is averaged.
 */
export function repeatFigures(
  solver: Solver,
  samplesOf: (tasks: string[], values: Float64Array) => BoundedSample[],
): RepeatFigures {
  const [cost, tokens] = [solver.costs, solver.tokens].map((each) => (sum(each) > 0 ? mean(each) : null));
  const figures: RepeatFigures = { passAt: [], passK: [], cost: cost!, tokens: tokens! };
  if (!solver.passFail) return figures;
  const tasks: string[] = [];
  const counts: { repeats: number; passes: number }[] = [];
  for (const [task, attempts] of solver.tasks) {
    const repeats = attempts.filter(isScored).length;
    if (repeats === 1) return figures;
    if (repeats === 0) continue;
    tasks.push(task);
    counts.push({ repeats, passes: attempts.filter(({ score }) => score === 1).length });
  }
  const largest = counts.reduce((least, { repeats }) => Math.min(least, repeats), tasks.length && LARGEST_K);
  const [allPass, allFail] = [new Float64Array(tasks.length).fill(1), new Float64Array(tasks.length).fill(1)];
  const meanOf = (values: Float64Array): Estimate =>
    boundedMean(samplesOf(tasks, values).map((sample) => ({ ...sample, range: { low: 0, high: 1 } })));
  for (let drawn = 0; drawn < largest; drawn++) {
    counts.forEach(({ repeats, passes }, task) => {
      allPass[task]! *= Math.max(0, passes - drawn) / (repeats - drawn);
      allFail[task]! *= Math.max(0, repeats - passes - drawn) / (repeats - drawn);
    });
    figures.passAt.push({ k: drawn + 1, ...estimateOf(meanOf(allFail.map((chance) => 1 - chance))) });
    figures.passK.push({ k: drawn + 1, value: meanOf(allPass).value });
  }
  return figures;
}
