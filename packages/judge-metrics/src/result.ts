import type { Row, Scale, Warning } from '@floor/core';
import type { FigureCheck, GradingRecord, ToolFigure } from '@floor/results';
import type { Estimate, Interval } from '@floor/stats';
import type { BarMetric, Metric, Ratio, Settings } from './options.js';
import type { PlanLock, PlanViolation } from './plan/lock.js';

/** A value and its 95% interval. The ends are null where there are too few items for one. */
export interface Figure {
  value: number;
  low: number | null;
  high: number | null;
}

interface Counts {
  wins: number | null;
  ties: number | null;
  losses: number | null;
}

/** The figures of some items, with item intervals. What the input cannot give is null. */
export interface Summary extends Counts, Record<Ratio, Figure | null> {
  /** The items that are in the sums. */
  items: number;
  mean: number | null;
  meanInterval: Interval | null;
  referenceMean: number | null;
  /** From 0 to 1, with ties counting half. */
  winRate: Figure | null;
  /** The share of answers at or above the scale's midpoint. */
  shareAdequate: number | null;
}

/** One category's figures. */
export interface CategoryResult extends Summary {
  category: string | null;
}

/** One run's figures. */
export interface RunResult extends Counts, Record<Metric, number | null> {
  run: string;
}

/** What a system earns by declining everything. */
export interface DeclineFloor {
  source: 'given' | 'floor-system' | 'declined-rows';
  /** The floor system that it was measured on. */
  system: string | null;
  answers: number | null;
  /** D itself. */
  raw: Figure;
  floorAdjusted: number | null;
}

/** The bar's metric on one set, with unscored items at their worst, and the interval of the bar's own test. */
export interface BarCheck {
  set: string | null;
  items: number;
  unscored: number;
  value: number | null;
  low: number | null;
  high: number | null;
  met: boolean;
  /** The items that would clear the bar four times in five; null if no number would. */
  itemsNeeded: number | null;
  /** With people's labels: how many in all would settle the bar, either way; null if these items are too few for any. */
  labelsNeeded?: number | null;
}

/** The floor that a judge pays most: what an answer that knows nothing can earn from it. */
export interface BestFloor {
  system: string;
  mean: number | null;
  floorAdjusted: Figure | null;
  raw: Figure | null;
  winRate: Figure | null;
}

/** Whether a system meets the bar, set by set. */
export interface BarResult {
  met: boolean;
  /** The share of the bar that declining gets, on the bar's own scale. */
  freeShare: number | null;
  checks: BarCheck[];
  /** Why it meets no bar whatever its interval, such as a floor that it is not shown to beat. */
  doubts?: string[];
}

/** How far verdicts follow the order in which answers were shown. */
export interface PositionCheck {
  /** The answers with a verdict in both orders, and those whose two verdicts are the same. */
  pairs: number;
  consistent: number;
  consistency: number;
  /** The first slot's win rate minus one half. */
  firstSlotAdvantage: Figure | null;
  /** The system's score when shown first, minus its score when shown second. */
  firstSlotScoreGain: Figure | null;
}

/** How far verdicts follow the length of the answers. */
export interface LengthCheck {
  answers: number;
  /** The win rate, or with no reference the mean, of those answers. */
  uncontrolled: number;
  /** The share of decided verdicts that went to the longer answer. */
  longerWins: number | null;
  /** Why there is no length-controlled figure, if so. */
  withheld: string | null;
}

/** How far two sets of verdicts on the same answers agree. */
export interface Agreement {
  answers: number;
  /** The share of answers that get the same verdict. */
  agreement: number | null;
  kappa: number | null;
  scoreCorrelation: number | null;
}

/** How far two judges agree on one system. */
export interface JudgeAgreement extends Agreement {
  system: string;
  judges: [string | null, string | null];
  metric: Metric;
  /** The first judge's figure minus the second's, on the items that both scored. */
  difference: Figure | null;
}

/** The figures that people would give on all items, and how the judge errs against them. */
export interface HumanCheck extends Agreement, Record<Metric, Estimate | null> {
  items: number;
  /** What the figures below are of. */
  metric: 'mean' | 'winRate';
  labelsOnly: Estimate;
  /** The judge's figure less people's. */
  bias: Estimate;
  /** The judge's passes among people's fails, and the reverse. A pass is the upper half of the scale, or a win. */
  falsePasses: { answers: number; of: number };
  falseFails: { answers: number; of: number };
  /** The labels that would be as precise with no judge. */
  worth: number;
  addsNothing: boolean;
}

/** One system, as one judge saw it against one reference. */
export interface SystemResult extends Summary {
  name: string;
  /** Only a candidate is held against the bar. */
  role: 'candidate' | 'reference' | 'floor';
  reference: string | null;
  judge: string | null;
  /** The questions that the items belong to. */
  units: number;
  /** Items that were left out of the sums. */
  unscored: number;
  /** Items that are in the sums with a missing score put at the minimum. */
  floored: number;
  /** The ids of both kinds. */
  incompleteItems: string[];
  /** Each metric with the missing scores at their worst and their best; null if none is missing. */
  bounds: Record<Metric, { low: number; high: number | null } | null> | null;
  decline: DeclineFloor | null;
  bestFloor?: BestFloor | null;
  /** The intervals that also allow for noise shared by a whole run. */
  commonMode: Record<Ratio, (Figure & { sigma: number }) | null> | null;
  runs: RunResult[];
  categories: CategoryResult[];
  toolFigures: ToolFigure[];
  bar: BarResult | null;
  position: PositionCheck | null;
  length: LengthCheck | null;
  /** The win rate, or with no reference the mean, had all answers been of equal length. */
  lengthControlled: Estimate | null;
  human: HumanCheck | null;
}

/** The first system minus the second, on the items that both have. */
export interface Difference extends Record<Metric, Figure | null> {
  first: string;
  second: string;
  reference: string | null;
  judge: string | null;
  items: number;
  commonMode: Record<Ratio, Figure | null> | null;
  /** The metric that `distinct` and `itemsNeeded` are about. */
  metric: Metric;
  /** Whether the figures are those that people would give. */
  corrected: boolean;
  /** Whether the interval leaves out 0. */
  distinct: boolean;
  itemsNeeded: number | null;
}

/** The frozen plan that an analysis followed, and how it was kept. */
export interface PlanRecord {
  name: string | null;
  /** The hash of the last entry, which stands for the whole trail. */
  hash: string;
  frozen: { date: string; hash: string };
  addenda: PlanLock['addenda'];
  violations: PlanViolation[];
}

/** Every system's figures; `floor judge --json` prints it. */
export interface JudgeResult {
  /** With other tools' logs among the files, each tool's own figure beside Floor's. */
  checks?: FigureCheck[];
  format: 'floor-judge/1';
  /** MEASURED means that there was no bar. */
  verdict: 'MEASURED' | 'BAR_MET' | 'BAR_MISSED' | 'PLAN_BROKEN';
  scale: Scale | null;
  bar: {
    value: number;
    metric: BarMetric;
    interval: NonNullable<Settings['interval']>;
    strict: boolean;
  } | null;
  systems: SystemResult[];
  differences: Difference[];
  judges: JudgeAgreement[];
  /** With `sampleSize`, the rows for people to label. */
  sample?: Row[];
  plan: PlanRecord | null;
  /** The settings in force; null if a broken plan left them in doubt. */
  settings: Settings | null;
  /** Each file, with the column that was read for each role where the format does not fix them. */
  inputs: {
    file: string;
    format: string;
    rows: number;
    columns?: Record<string, string>;
    grading?: GradingRecord;
  }[];
  warnings: Warning[];
}
