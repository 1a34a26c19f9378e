import type { Warning } from '@floor/core';
import type { Doubt, Matrix } from '@floor/results';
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

/** The cluster of each of these tasks, if clusters are the units. A floor's task may have none, and is then its own. */
export const clustersIn = (tasks: readonly string[], { log, settings }: Analysis): string[] | undefined =>
  settings.clustered ? tasks.map((task) => log.clusters.get(task) ?? `\0${task}`) : undefined;
