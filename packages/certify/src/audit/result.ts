import type { Warning } from '@floor/core';
import type { Giveaway } from '../analysis/giveaways.js';
import type { Level } from '../analysis/panel.js';
import type { View } from '../analysis/prepared-benchmark.js';
import type { Benchmark, Shape } from '../benchmark/benchmark.js';
import type { Mapping } from '../benchmark/mapping.js';
import type { Cue, CueChange } from '../cues/describe.js';
import type { ProbeResult } from '../evidence.js';
import type { Embeddings } from '../learning/embedded-rows.js';
import type { WeightSummary } from '../learning/weights.js';
import type { Overlap, OverlappingRow } from '../training/overlap.js';
import type { AnswerPlaces } from './answer-places.js';
import type { BlindAccuracy, BlindScore } from './blind.js';
import type { ReaderRow } from './reader-rows.js';
import type { SureRow } from './surest.js';
import type { RowChanges } from './changes.js';

/** An audit's verdict. TOO_SMALL means that too few rows, or none with wording to probe, were tested to call them clean. */
export type Verdict = 'CLEAN' | 'LEAKS' | 'TOO_SMALL';

/** What an audit found; `floor audit --json` prints it. */
export interface AuditResult {
  verdict: Verdict;
  level: Level;
  shape: Shape;
  file: string;
  /** The rows read, or sampled. */
  n: number;
  /** The rows tested, with copies counted once. */
  tested: number;
  units: number;
  /** The rows that the file has, if `n` is a sample of them. */
  sampledFrom?: number;
  dropped: Benchmark['dropped'];
  mapping: Mapping;
  described: Benchmark['described'];
  /** The column that every id in this result comes from. If it is null, the ids are positions, from 0. */
  idColumn?: string | null;
  classes: { name: string; n: number }[];
  /** Each probe's worst cell. */
  probes: (ProbeResult & { description: string })[];
  worst: (ProbeResult & { description: string }) | null;
  /** Probes that were not run, or found nothing to measure. They have not passed. */
  notApplicable: View['notApplicable'];
  /** With several text fields, the worst probe on each, and on `_all` of them together. */
  fields: { name: string; leaks: boolean; worst: ProbeResult | null }[];
  cells: number;
  draws: number;
  seed: number;
  shuffled: boolean;
  blind: BlindAccuracy;
  /** The rows that the training split also has; null without one. */
  overlap?: Overlap | null;
  weights?: WeightSummary;
  /** Groups of rows that all but tell their answer. Any such group is a leak. */
  giveaways: Giveaway[];
  embeddings?: Embeddings;
  /** Words and characters, strongest first. */
  cues: Cue[];
  /** How many there are, of which `cues` lists the strongest. */
  cueCount: number;
  /** Simple rules that beat chance, such as "the longest option", strongest first. */
  rules: Cue[];
  /** With a leak, the rows that the blind reader is surest of, surest first. */
  surest?: SureRow[];
  /** For multiple choice, unless the harness shuffles the options. */
  answerPlaces?: AnswerPlaces;
  power: {
    /** The smallest A* that these rows would show 80% of the time. */
    detectableAstar: number;
    /** The independent rows that the tested ones are worth, and how many this shape needs for CLEAN. */
    effectiveRows: number;
    floor: number;
    /** False if the null has too few arrangements for any result to reach 0.05. */
    canReject: boolean;
  };
  changes?: RowChanges;
  against?: Pick<AuditResult, 'file' | 'verdict' | 'blind'> & Record<'gone' | 'came' | 'stayed', CueChange[]>;
  warnings: Warning[];
}

/** An audit's result, with the blind reader's score on each row. */
export interface Audit {
  result: AuditResult;
  /** For each of the result's cues and then its rules, the positions of the rows in its `ids`. */
  cuePositions?: number[][];
  /** The blind reader on each row, out of fold. */
  blindScores: BlindScore[];
  /** The rows as a reader of your own should see them, with their folds. */
  rows?: () => ReaderRow[];
  /** Each row of the result's `overlap`, with its closest partner in the training split. */
  overlaps?: OverlappingRow[];
}
