import type { Warning } from '@floor/core';
import type { BoundedMean, Estimate, Interval } from '@floor/stats';
import type { RepeatFigures } from '../analysis/repeats.js';
import type { WeightLevel } from '../analysis/weights.js';

/** What the evidence says of a candidate. `BETTER` and `NO_WORSE` are passes. */
export type CompareVerdict = 'BETTER' | 'NO_WORSE' | 'MIXED' | 'WORSE' | 'UNDECIDED';

/** Candidate less baseline, with an interval and a two-sided p-value from one test. */
export type PairedDifference = BoundedMean;

/** One benchmark. With no baseline, all that concerns two systems is null or 0. */
export interface BenchmarkComparison {
  name: string;
  /** The tasks that both systems have a score for; in a leaderboard, all its tasks. */
  tasks: number;
  /** Each one's mean on those tasks. */
  baseline: number | null;
  candidate: number | null;
  /** The best floor's mean. */
  floor: number | null;
  /** Null if no task is shared. Its interval leaves out 0 exactly when `adjP` is below 0.05. */
  difference: PairedDifference | null;
  /** By Holm's method, over the benchmarks. */
  adjP: number | null;
  /** The level of the interval: 0.95 for one benchmark, and Holm's for several. */
  confidence: number | null;
  /** `worse` is by more than the margin. */
  shown: 'better' | 'worse' | null;
  /** The tasks on which a system lacks a row, or has one with no score. */
  unscored: { baseline: number; candidate: number };
  scale: Interval;
  lowerIsBetter: boolean;
}

/** A task on which the two systems' scores differ. */
export interface ChangedTask {
  benchmark: string;
  task: string;
  baseline: number;
  candidate: number;
}

/** A system's place among all. */
export interface LeaderboardEntry extends RepeatFigures {
  name: string;
  /** The leading mean over its scored tasks; null if it has no score in some benchmark. */
  score: number | null;
  /** Its 95% interval. Two systems can be apart though theirs overlap, since they are paired by task. */
  interval: Interval | null;
  /** The systems that it is shown to beat, best first. */
  beats: string[];
  /** The same with unscored tasks at the lowest score, and at the highest; null if all are scored. */
  scoreBounds: Interval | null;
  /** Its place with unscored tasks at their worst. The intervals hold all true ranks at once, 95% of the time. */
  rank: Estimate;
  /** Its mean in each benchmark, in their order. */
  scores: (number | null)[];
}

/** The options in force, and what the log settled. */
export interface CompareSettings {
  baseline: string | null;
  candidate: string | null;
  /** In the units of the leading mean. */
  margin: number;
  /** The mean that sets the verdict and the ranks: floor-adjusted where the benchmarks' scales differ. */
  leads: 'macro' | 'floorAdjusted';
  /** Whether lower is better in every benchmark. Where only in some, the means count a fall in those as a rise. */
  lowerIsBetter: boolean;
  weighted: boolean;
  /** The level of the readers whose cues the weights take out, if they say. */
  level?: WeightLevel | null;
  /** Whether people's labels set the scores, the differences and the ranks. */
  corrected?: boolean;
  clustered: boolean;
  subset: boolean;
}

/** All that concerns a baseline and a candidate. */
export interface PairResult {
  /** Null with no baseline. */
  verdict: CompareVerdict | null;
  benchmarks: BenchmarkComparison[];
  /** Each benchmark counts equally. It and `pooled` are null where scales differ. */
  macro: PairedDifference | null;
  /** Each task counts equally. */
  pooled: PairedDifference | null;
  /** The macro mean as a share of the way from floor to best score; null unless each benchmark has a floor. */
  floorAdjusted: PairedDifference | null;
  /** With weights, the leading mean without them. */
  unweighted: PairedDifference | null;
  /** The leading mean with unscored tasks at their worst for the candidate, and at their best; null if there are none. */
  bounds: { worst: Estimate; best: Estimate } | null;
  /** What keeps the candidate from a pass, whatever the interval. */
  doubts: Warning[];
  /** If more tasks could decide: about how many in all, for a true difference this far from the margin. */
  tasksNeeded: { tasks: number; distance: number } | null;
  /** Where the candidate does better, and worse; the largest change first. */
  fixed: ChangedTask[];
  broken: ChangedTask[];
}

/** A comparison or a leaderboard; `floor compare --json` prints it. */
export interface CompareResult extends PairResult {
  format: 'floor-compare/1';
  /** Whether the verdict is `BETTER` or `NO_WORSE`. */
  passed: boolean;
  settings: CompareSettings;
  /** Best first. With a baseline it holds the two systems. */
  leaderboard: LeaderboardEntry[];
  warnings: Warning[];
}
