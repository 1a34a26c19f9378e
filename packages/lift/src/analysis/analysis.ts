import { countBy, groupBy, type Warning } from '@floor/core';
import { type Doubt, type Matrix, taskScore } from '@floor/results';
import { type BoundedSample, sum } from '@floor/stats';
import { labelsOf } from './labels.js';
import type { LiftSettings } from './result.js';

/** What every step of a lift works from. */
export interface Analysis {
  log: Matrix;
  settings: LiftSettings;
  /** Whether the scale was guessed from the scores. */
  scaleAssumed: boolean;
  /** Each benchmark's part of the overall score, where its tool does not weigh tasks equally. */
  shares: ReadonlyMap<string, number> | undefined;
  /** Each task's weight, if weights were given. They set the lifts and the verdict. */
  weights: ReadonlyMap<string, number> | undefined;
  /** People's labels by system and task, if they were given. Where lower is better they are reversed, as the scores are. */
  labels: ReadonlyMap<string, ReadonlyMap<string, number>> | undefined;
  doubts: readonly Doubt[];
  cutOff: readonly string[];
  brokenLock: readonly string[];
  warnings: Warning[];
  /** Warnings about one candidate. Those that several share are said once. */
  candidateWarnings: (Warning & { candidate: string })[];
}

/** Weights for these tasks that give each benchmark its share; undefined if tasks count equally. */
export function sharesOf(tasks: readonly string[], { shares, log }: Analysis): Float64Array | undefined {
  if (!shares) return undefined;
  const names = tasks.map((task) => log.benchmarks.get(task) ?? '');
  const sizes = countBy(names, String);
  return Float64Array.from(names, (name) => shares.get(name)! / sizes.get(name)!);
}

/** How much these tasks count in a lift: by their benchmarks' shares, and by their own weights. */
export function weightsOf(tasks: readonly string[], analysis: Analysis): Float64Array | undefined {
  const [shares, { weights }] = [sharesOf(tasks, analysis), analysis];
  return weights ? Float64Array.from(tasks, (task, i) => weights.get(task)! * (shares?.[i] ?? 1)) : shares;
}

const knownStrata = new WeakMap<readonly string[], number[][]>();

/** The places of each benchmark's tasks. One list of tasks serves many means, so it is sorted out once. */
function strataOf(tasks: readonly string[], { benchmarks }: Matrix): number[][] {
  if (!knownStrata.has(tasks))
    knownStrata.set(tasks, [...groupBy(tasks.keys(), (place) => benchmarks.get(tasks[place]!)).values()]);
  return knownStrata.get(tasks)!;
}

type Scores = Partial<Record<'baseline' | 'weights', Float64Array>> & { values: Float64Array; of?: string[] };

/** Scores on some tasks, alone or against a baseline's, with each benchmark as a stratum. `of` names the systems, for their labels. */
export function samplesOf(tasks: readonly string[], scores: Scores, analysis: Analysis): BoundedSample[] {
  const { values, baseline, weights, of = [] } = scores;
  const [{ log, labels }, { range, clustered }] = [analysis, analysis.settings];
  const [ours, theirs] = of.map((name) => labels?.get(name) && labelsOf(labels.get(name)!, tasks, range));
  const scored = ours && log.candidates.find(({ name }) => name === of[0])!.tasks;
  return strataOf(tasks, log).map((places) => {
    const own = (all: Float64Array): Float64Array =>
      places.length === all.length ? all : new Float64Array(places.map((place) => all[place]!));
    return {
      values: own(values),
      baseline: baseline && own(baseline),
      weights: weights && own(weights),
      // A task with no cluster is its own.
      clusters: clustered ? places.map((place) => log.clusters.get(tasks[place]!) ?? Symbol()) : undefined,
      share: weights ? sum(own(weights)) : places.length,
      range,
      labels: ours && {
        values: own(ours),
        baseline: theirs && own(theirs),
        filled: places.map((place) => Number.isNaN(taskScore(scored!.get(tasks[place]!)!))),
      },
    };
  });
}
