import type { Warning } from '@floor/core';
import type { Estimate, Interval, MeanEstimate } from '@floor/stats';
import type { RepeatFigures } from './repeats.js';
import type { WeightLevel } from './weights.js';

/** What the record supports: a lift with its interval, a direction alone, or only the score. */
export type Tier = 'lift' | 'directional' | 'raw';

/** Why a candidate's tier is not `lift`. */
export type Obstacle =
  | 'no_scores'
  | 'no_floor'
  | 'tasks_without_floor'
  | 'other_pack'
  | 'other_window'
  | 'unknown_window'
  | 'broken_lock';

/** A mean paired difference, with its 95% interval and how that was found. */
export interface Difference extends Estimate {
  method: 'exact' | 'student' | 'corrected' | 'bootstrap';
  /** Whether an end was moved out to allow for a rare loss or gain that so few tasks could have missed. */
  guarded?: boolean;
}

/** A solver's own score. Every figure is over tasks, after each task's repeats are averaged. */
export interface SolverScore {
  name: string;
  /** Its tasks, scored or not. */
  tasks: number;
  scored: number;
  /** Its rows, which count each repeat. */
  rows: number;
  unscoredRows: number;
  /** The mean over scored tasks; null if there is none. */
  score: number | null;
  standardError: number | null;
  scoreInterval: Interval | null;
  /** The score with every unscored row at the lowest score, and at the highest; null if all are scored. */
  scoreBounds: Interval | null;
  /** The score under the given weights, with its 95% interval; null without weights, or if nothing is scored. */
  weighted?: (Estimate & { effectiveRows: number }) | null;
}

/** A floor's score, and the tasks that it passes. */
export interface FloorResult extends SolverScore {
  derived: boolean;
  /** The tasks on which it always gets the highest score. */
  passed: string[];
}

/** A candidate's score and lift in one category. */
export interface CategoryResult {
  name: string;
  /** Its scored tasks. */
  tasks: number;
  score: number;
  /** The category's own best floor. Both are null unless the tier is `lift`. */
  floor: { name: string; score: number } | null;
  lift: Difference | null;
}

/** A candidate's score, its tier, and its lift if the record supports one. */
export interface CandidateResult extends SolverScore, RepeatFigures {
  /** With people's labels, the score that they would give. Every lift is then corrected too. */
  corrected: Estimate | null;
  tier: Tier;
  obstacle: Obstacle | null;
  /** Where the leading interval lies against 0; null if the tier is `raw`. */
  direction: 'above' | 'level' | 'below' | null;
  tasksWithoutFloor: string[];
  /** The best single floor on this candidate's scored tasks. It and all below are null unless the tier is `lift`. */
  floor: { name: string; score: number } | null;
  perTaskFloor: number | null;
  lift: Difference | null;
  perTaskLift: Difference | null;
  /** The leading lift with unscored rows at their worst, and at their best; null if all are scored. */
  liftBounds: { worst: Difference; best: Difference } | null;
  /** Its score on the tasks that some floor passes, and on the rest. */
  freeTasks: { tasks: number; score: number | null; scoreElsewhere: number | null } | null;
  /** What a two-sided 5% test finds with 80% power: `detectable` on these tasks, and `lift` on `tasksNeeded`. */
  sampleSize: { detectable: number; lift: number; tasksNeeded: number } | null;
  meetsBar: boolean;
  /** How many of the floors' tasks it has no row for. They are among the unscored, unless they are a `subset`. */
  missingTasks?: number;
  /** What keeps it from meeting a bar, whatever its interval. */
  doubts?: Warning[];
  /** Whether its log is known to lack tasks that it cannot name. Such a log meets no bar. */
  cutOff: boolean;
  categories: CategoryResult[];
  /** The score with categories weighed equally. */
  macroScore: MeanEstimate | null;
}

/** How much better the first candidate is than the second, on the tasks that both have a score for. */
export interface Comparison {
  first: string;
  second: string;
  tasks: number;
  difference: Difference;
  p: number;
  /** By Holm's method, over all the comparisons made. */
  adjP: number;
}

/** The options in force, with defaults filled in. */
export interface LiftSettings {
  floor: 'best-single' | 'per-task';
  windowHours: number;
  bar: number;
  /** The lift that sample-size advice was asked for. */
  resolve: number | null;
  seed: number;
  resamples: number;
  /** The lowest and highest score that a task can have. */
  range: Interval;
  clustered: boolean;
  /** Whether people's labels were given. */
  corrected?: boolean;
  /** With weights, which then set every lift: the level of the readers whose cues they take out, or null if they do not say. */
  weights?: { level: WeightLevel | null };
  /** If so, scores are still as the log has them, and a lift is how far a score is under its floor. */
  lowerIsBetter?: boolean;
  subset?: boolean;
}

/** Every floor and candidate; `floor lift --json` prints it. */
export interface LiftResult {
  format: 'floor-lift/1';
  /** Whether there is a candidate, and each one meets the bar. */
  meetsBar: boolean;
  settings: LiftSettings;
  /** Best first, each over all of its own tasks. */
  floors: FloorResult[];
  /** The mean of the best floor score on each task that has one. */
  perTaskFloor: number | null;
  /** The candidates, best first. */
  solvers: CandidateResult[];
  comparisons: Comparison[];
  warnings: Warning[];
}
