import type { Warning } from '@floor/core';
import type { Interval } from '@floor/stats';
import type { CellName, Findings, Turnover, Verdict } from './findings.js';

/** The floor test on a set of cells. What the input cannot give is null. */
export interface FloorTest {
  verdict: Verdict;
  cells: number;
  cellsWithFloor: number | null;
  /** Cells whose drift similarity is strictly below their floor. It means nothing without `expectedMoved`. */
  moved: number | null;
  /** How many cells move, on average, when wave labels are shuffled. */
  expectedMoved: number | null;
  /** The p-value of the moved count. */
  p: number | null;
  /** The p-value of the summed size of change. */
  sizeP: number | null;
  /** The Westfall-Young p-value over those two, on which the verdict rests. */
  adjP: number | null;
  medianDelta: number | null;
}

/** One cell's similarities, of either text or domains. */
export interface Movement {
  /** The median similarity of repeats within a wave; null with no repeat pair. */
  floor: number | null;
  /** The median similarity across the two waves. */
  drift: number | null;
  /** Drift minus floor. */
  delta: number | null;
  /** Null, and not false, for a cell with no floor. */
  moved: boolean | null;
  /** The share of label shuffles in which the cell moves. */
  chanceMoved: number | null;
}

/** A cell's own permutation test. */
export interface Confirmation {
  status: 'confirmed' | 'not_confirmed' | 'too_few_draws';
  /** Mean within-wave minus mean across-wave similarity. */
  size: number;
  p: number;
  /** After Benjamini and Hochberg's adjustment for the number of cells. */
  adjP: number;
  /** Draws per wave at which the cell could be confirmed alone; null unless it has too few. */
  drawsNeeded: number | null;
}

/** The comparison of two waves of one cell. */
export interface CellResult extends CellName {
  earlyWave: string | null;
  lateWave: string | null;
  earlyDate: string | null;
  lateDate: string | null;
  gapDays: number | null;
  drawsEarly: number;
  drawsLate: number;
  withinPairs: number;
  betweenPairs: number;
  text: Movement;
  domains: Movement;
  confirmation: Confirmation | null;
  /** Up to 12 of each kind. Words are listed for cells that moved or have a p-value of 0.05 or less. */
  changes: { words: Turnover; domains: Turnover } | null;
}

/** One quarter of the cells, by floor. */
export interface Band {
  n: number;
  moved: number;
  expectedMoved: number | null;
  lowestFloor: number | null;
  highestFloor: number | null;
}

/** Cells of equal floor on both sides of the cut after a band (from 1), which only their order divides. */
export interface BandTie {
  afterBand: number;
  floor: number;
  cells: number;
}

/** The floor test again, on subsets of the cells. */
export interface Sensitivity {
  /** Cells whose floor rests on one pair. */
  onePair: FloorTest;
  /** Cells with two or more draws in both waves. */
  repeatedInBoth: FloorTest;
  /** Cells with no more than `drawTarget` draws in either wave. */
  withinTarget: FloorTest;
  drawTarget: number | null;
  engines: (FloorTest & { engine: string })[];
}

/** The similarity of two dated waves of one cell, at four decimals. */
export interface GapPair extends CellName {
  waveA: string | null;
  dateA: string | null;
  waveB: string | null;
  dateB: string | null;
  gapDays: number;
  pairs: number | null;
  similarity: number;
}

/** How to choose among a cell's rows that share a gap. */
export type TieBreak = 'first' | 'last' | 'mostSimilar' | 'leastSimilar' | 'mean';

/** How many differences fall on each side of 0. */
export interface SignCounts {
  negative: number;
  positive: number;
  /** The two-sided sign test. */
  signP: number;
}

/** Similarity at each cell's longest gap minus that at its shortest. The leading figures use the tie-break `first`. */
export interface GapTest extends SignCounts {
  cells: number;
  median: number;
  interval: Interval | null;
  /** The median under each tie-break. */
  tieBreaks: Record<TieBreak, number>;
  tieBreakSigns: Record<TieBreak, SignCounts>;
  /** The least and the greatest of those medians. */
  range: Interval;
  /** Cells with one row or one gap only. */
  droppedCells: number;
  /** The quartiles of similarity at each gap, over the cells in the test. */
  byGap: { gapDays: number; rows: number; low: number; median: number; high: number }[];
}

/** Words or domains, each with the number of cells that it came to or went from. */
export type Tally = Record<keyof Turnover, { name: string; cells: number }[]>;

/** What the tests did not use, counted by reason. */
export interface LeftOut {
  /** Rows with the identity of an earlier row. */
  duplicates: number;
  /** Rows that record an error or hold no answer. */
  missingAnswers: number;
  /** Cells that lack one of the two waves. */
  unpairedCells: number;
  /** Cells whose question's text differs between the two waves. */
  rewordedCells: number;
  /** Pairs of waves that the gap test leaves out for that reason. */
  rewordedGapPairs: number;
  /** Pairs of waves that lack a date, or in which no answer has a word. */
  unusableGapPairs: number;
}

/**
 * What `floor drift --json` prints. `verdict` covers the channels that are on, and the other figures of the floor
 * test describe wording.
 */
export interface DriftResult extends Omit<FloorTest, 'verdict'>, Findings {
  /** BASELINE says that there is one wave so far. */
  verdict: Verdict | 'BASELINE';
  /** Release files hold no answers, so they allow no permutation test. */
  source: 'observations' | 'release';
  medianFloor: number | null;
  medianDrift: number | null;
  medianDeltaInterval: Interval | null;
  confirmed: number | null;
  /** Cells with too few draws to be confirmed alone. */
  tooFewDraws: number | null;
  /** Draws per wave that would do for those cells. */
  drawsNeeded: number | null;
  /** How many shuffles gave each moved count. */
  nullMoved: { moved: number; draws: number }[];
  bands: Band[];
  bandTies: BandTie[];
  sensitivity: Sensitivity;
  /** The same test on cited domains, which has no part in the verdict; null if nothing is cited. */
  domains: FloorTest | null;
  gap: GapTest | null;
  changes: { words: Tally; domains: Tally } | null;
  leftOut: LeftOut | null;
  settings: {
    seed: number;
    permutations: number | null;
    resamples: number;
    stopwords: { words: number; sha256: string } | null;
  };
  warnings: Warning[];
  perCell: CellResult[];
}

/** A result with the rows of its gap test, which may be many and are therefore kept apart. */
export interface DriftAnalysis {
  result: DriftResult;
  gapPairs: GapPair[];
}
