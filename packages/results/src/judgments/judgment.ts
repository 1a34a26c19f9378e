import { type Scale, warningsFrom } from '@floor/core';
import type { ResultRow } from '../row.js';

export const SYSTEM_FIRST = { order: 'system-first', systemFirst: true } as const;
export const REFERENCE_FIRST = { order: 'reference-first', systemFirst: false } as const;

/** What a judge said of one answer, in one run and one order. Its score follows from its axes. */
export type Statement = Omit<ResultRow, 'score'>;

/** A judge's row with the file that it came from. */
export interface Judgment extends Statement {
  source: Source;
}

/** What a format makes of a file. */
export interface FileContents {
  statements: Statement[];
  figures: SystemFigure[];
  warnings?: Parameters<typeof warningsFrom>[0];
  /** The scale, where the rows say it themselves. */
  scale?: Scale;
  /** Which column was read as what, where that is not fixed by the format. */
  columns?: [role: string, column: string][];
  /** Why no system in this file can meet a bar. */
  doubt?: string;
  grading?: Grading;
}

/** A figure worked out by the rule of the tool that wrote the file, to check the import against. */
export interface ToolFigure {
  file: string;
  tool: string;
  name: string;
  value: number | null;
  /** The rows, items or battles that the tool counts. */
  n: number;
}

/** What a log of `floor grade` says of its own making. */
export interface GradingRecord {
  /** The rubric's hash. */
  rubric: string;
  /** The judge's calls, second attempts included. */
  calls: number;
  /** The failed judgments by cause. */
  failures: Record<string, number>;
  /** Why the first request that failed did so. */
  firstError?: string;
  /** Null if the judge reported none. */
  tokens: { input: number; output: number } | null;
}

/** How `floor grade` made a log. */
interface Grading {
  record: GradingRecord;
  /** The system that holds the references' scores, if they were scored on their own. */
  reference?: string;
  /** By system, the items and repeats that it was to be judged on. */
  planned: Map<string, { items: number; repeats: number }>;
}

export interface Source extends Omit<FileContents, 'statements'> {
  file: string;
  format: JudgeTool;
  rows: number;
}

/** A figure by the rule of the tool that wrote the file, and whose it is. */
export interface SystemFigure extends Omit<ToolFigure, 'file' | 'tool'> {
  system: string;
  reference?: string;
  judge?: string;
}

/** How a tool's judge works. */
export interface JudgeTool {
  id: string;
  tool: string;
  scale?: Scale;
  /** A score below the scale that the tool counts as a rating. It is kept with a warning, unless told otherwise. */
  counts?: number;
  /** Either side of a row can be the reference: the file `named` one, or left it `open`. */
  sides?: 'named' | 'open';
  /** The tool appends on a rerun, so a later row replaces an earlier one. */
  appends?: boolean;
  /** The runs are repeat judgments of one answer, so an item has one verdict. */
  repeats?: boolean;
  /** The tool balanced or shuffled the orders, but did not record them. */
  ordersMixed?: boolean;
}
