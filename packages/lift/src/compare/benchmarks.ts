import { compareText, groupBy } from '@floor/core';
import { isScored, type Matrix, type RunLog, type Solver, taskScore, tasksOf } from '@floor/results';
import { type LabelsBySystem, labelsOf } from '../analysis/labels.js';
import { meanOfKnown } from '../analysis/samples.js';
import type { CheckedCompareOptions } from './options.js';
import { type Scoring, scoringOf } from './scales.js';

/** One system's scores on a benchmark's tasks, with each task's repeats averaged. */
export interface SystemScores {
  /** NaN where no repeat is scored. */
  scores: Float64Array;
  /** With all that is unscored or missing at the worst score, and at the best. */
  worst: Float64Array;
  best: Float64Array;
  /** The tasks on which anything is unscored or missing. */
  unscored: number;
  /** People's labels, NaN where there is none. */
  labels: Float64Array | undefined;
}

/** A benchmark's tasks, in an order that does not depend on the rows', with every system's scores on them. */
export interface Benchmark extends Scoring {
  name: string;
  tasks: readonly string[];
  weights: Float64Array | undefined;
  clusters: readonly unknown[] | undefined;
  /** The best floor's mean; null if no floor has a score on at least half of the tasks. */
  floor: number | null;
  systems: SystemScores[];
}

/** The tasks to compare on, and how they count. */
export interface Design {
  log: Matrix;
  systems: readonly Solver[];
  tasks: ReadonlySet<string>;
  weights?: ReadonlyMap<string, number>;
  clustered?: boolean;
  labels?: LabelsBySystem;
}

const UNNAMED = 'all';

export const signOf = ({ lowerIsBetter }: Pick<Scoring, 'lowerIsBetter'>): number => (lowerIsBetter ? -1 : 1);
const bestScore = ({ scale, lowerIsBetter }: Scoring): number => (lowerIsBetter ? scale.low : scale.high);
const worstScore = ({ scale, lowerIsBetter }: Scoring): number => (lowerIsBetter ? scale.high : scale.low);

/** How far the best score is from the floor; NaN with no floor, or with one that leaves no room. */
export function headroom(benchmark: Benchmark): number {
  const room = signOf(benchmark) * (bestScore(benchmark) - (benchmark.floor ?? NaN));
  return room > 1e-9 ? room : NaN;
}

/** The tasks of any of the systems, or for a deliberate subset, those that all of them have a row for. */
export function tasksToCompare(systems: readonly Solver[], subset: boolean): Set<string> {
  const isShared = (task: string): boolean => systems.every(({ tasks }) => tasks.has(task));
  return subset ? new Set([...systems[0]!.tasks.keys()].filter(isShared)) : tasksOf(systems);
}

function readScores(solver: Solver, tasks: readonly string[]) {
  const scores = new Float64Array(tasks.length);
  const gaps: number[] = [];
  let [low, high] = [Infinity, -Infinity];
  tasks.forEach((task, place) => {
    const attempts = solver.tasks.get(task) ?? [];
    scores[place] = taskScore(attempts);
    if (attempts.length === 0 || !attempts.every(isScored)) gaps.push(place);
    for (const { score } of attempts) {
      low = Math.min(low, score ?? low);
      high = Math.max(high, score ?? high);
    }
  });
  return { scores, gaps, seen: { low, high } };
}

/** Sorts the tasks into their benchmarks, by name. A task of weight 0 has no part in any figure. */
export function benchmarksOf(design: Design, source: RunLog, options: CheckedCompareOptions): Benchmark[] {
  const { log, systems } = design;
  const counted = [...design.tasks].filter((task) => design.weights?.get(task) !== 0).sort(compareText);
  const groups = [...groupBy(counted, (task) => log.benchmarks.get(task) ?? null)].map(([given, tasks]) => {
    const read = systems.map((solver) => readScores(solver, tasks));
    const logged = source.benchmarks.find(({ name }) => name === given);
    const bySystem = read.map(({ seen }, i) => ({ ...seen, system: systems[i]!.name }));
    return { name: given ?? UNNAMED, logged, bySystem, tasks, read };
  });
  groups.sort((a, b) => compareText(a.name, b.name));

  return scoringOf(groups, options).map((scoring, i) => {
    const { name, tasks, read } = groups[i]!;
    const weights = design.weights && Float64Array.from(tasks, (task) => design.weights!.get(task)!);
    const [floor = null] = log.floors
      .map((solver) => readScores(solver, tasks).scores)
      .filter((scores) => 2 * scores.filter(Number.isNaN).length <= tasks.length)
      .map((scores) => meanOfKnown(scores, weights)!)
      .sort((a, b) => signOf(scoring) * (b - a));
    const scoresOf = ({ scores, gaps }: (typeof read)[number], system: number): SystemScores => {
      const given = design.labels?.get(systems[system]!);
      const filled = (fill: number): Float64Array => {
        const all = gaps.length > 0 ? scores.slice() : scores;
        for (const place of gaps) {
          const attempts = systems[system]!.tasks.get(tasks[place]!);
          all[place] = attempts ? taskScore(attempts, fill) : fill;
        }
        return all;
      };
      const [worst, best] = [filled(worstScore(scoring)), filled(bestScore(scoring))];
      return {
        scores,
        worst,
        best,
        unscored: gaps.length,
        labels: given && labelsOf(given, tasks, scoring.scale),
      };
    };
    const clusters = design.clustered ? tasks.map((task) => log.clusters.get(task) ?? Symbol()) : undefined;
    return { ...scoring, name, tasks, weights, clusters, floor, systems: read.map(scoresOf) };
  });
}
