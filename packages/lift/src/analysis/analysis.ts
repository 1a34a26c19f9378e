import { groupBy, type Warning } from '@floor/core';
import type { Doubt, Matrix } from '@floor/results';
import { type BoundedSample, sum } from '@floor/stats';
import type { LiftSettings } from './result.js';

/** What every step of a lift works from. */
export interface Analysis {
  log: Matrix;
  settings: LiftSettings;
  /** Whether the scale was guessed from the scores. */
  scaleAssumed: boolean;
  /** Each benchmark's part of the overall score, where its tool does not weigh tasks equally. */
  shares: ReadonlyMap<string, number> | undefined;
  /** The weights of the weighted score, by task. */
  weights: ReadonlyMap<string, number> | undefined;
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
  const sizes = new Map<string, number>();
  for (const name of names) sizes.set(name, (sizes.get(name) ?? 0) + 1);
  return Float64Array.from(names, (name) => shares.get(name)! / sizes.get(name)!);
}

/** Scores on some tasks, alone or against a baseline's, with each benchmark as a stratum. */
export function samplesOf(
  tasks: readonly string[],
  {
    values,
    baseline,
    weights,
  }: { values: Float64Array; baseline?: Float64Array; weights?: Float64Array | undefined },
  { log, settings: { range, clustered } }: Analysis,
): BoundedSample[] {
  return Array.from(
    groupBy(tasks.keys(), (place) => log.benchmarks.get(tasks[place]!)).values(),
    (places) => {
      const own = (all: Float64Array): Float64Array =>
        places.length === all.length ? all : Float64Array.from(places, (place) => all[place]!);
      return {
        values: own(values),
        baseline: baseline && own(baseline),
        weights: weights && own(weights),
        // A floor's task may have no cluster, and is then its own.
        clusters: clustered ? places.map((place) => log.clusters.get(tasks[place]!) ?? Symbol()) : undefined,
        share: weights ? sum(own(weights)) : places.length,
        range,
      };
    },
  );
}
