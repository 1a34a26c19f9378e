import type { Warning } from '@floor/core';
import type { Interval } from '@floor/stats';
import type { ResultRow } from '../row.js';

/** A model's reply to a task. */
export interface LoggedOutput extends Pick<
  ResultRow,
  'task_id' | 'solver' | 'timestamp' | 'input' | 'output'
> {
  /** The run that it is from: a file's or folder's name, or a date. */
  run: string;
}

/** What the logs say about one benchmark's scores. */
export interface LoggedBenchmark {
  /** As in the rows' `benchmark`; null for the rows that have none. */
  name: string | null;
  /** True for an error rate or a loss, and null if no log says. The rows' scores are never reversed. */
  lowerIsBetter: boolean | null;
  /** A metric whose direction nothing tells. */
  unknownMetric?: string | undefined;
  /** The lowest and highest possible score, if a log states them. */
  scale: Interval | null;
  /** Its part of the tool's own overall figure. The parts add up to 1; all are null if tasks count equally. */
  share: number | null;
}

/** A figure that a log reports, beside the same figure from the rows that were read. */
export interface FigureCheck {
  file: string;
  tool: string;
  solver: string;
  /** A benchmark or a group of them; null if the log names none. */
  benchmark: string | null;
  /** The tool's name for the figure. */
  metric: string;
  /** Null if the log reports none. */
  reported: number | null;
  /** Floor's figure; null if nothing is scored. */
  imported: number | null;
  status: 'agrees' | 'explained' | 'differs' | 'unchecked';
  /** Why the two differ, or why there is nothing to check. */
  reason: string | null;
}

/** A reason why a solver's rows support no pass. If it is a floor, they support none over it. */
export interface Doubt extends Warning {
  solver: string;
}

/** Several files as one run log. */
export interface RunLog {
  rows: ResultRow[];
  /** How each file was read, with each role's column if it is a table. */
  inputs: {
    file: string;
    tool: string;
    scoredBy: string;
    rows: number;
    columns: [role: string, column: string][];
  }[];
  benchmarks: LoggedBenchmark[];
  /** Each tool's own figures, beside Floor's. */
  checks: FigureCheck[];
  /** Each is among the warnings too. */
  doubts: Doubt[];
  /** The solvers whose log lacks tasks that it cannot name. */
  cutOff: string[];
  warnings: Warning[];
}
