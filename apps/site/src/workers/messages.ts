import type { Mapping, Shape } from '@floor/certify';
import type { Fault, Progress } from '@floor/core';
import type { JobName, Values } from '../jobs/job.js';

export type Request =
  | { kind: 'inspect'; job: JobName; values: Values }
  /** Each port leads to a kernel worker. */
  | { kind: 'run'; job: JobName; values: Values; issuedAt: string; ports: MessagePort[] };

/** Why there is no result. Without faults, the input is not to blame. */
export interface Failure {
  message: string;
  faults: readonly Fault[];
}

export interface Preview {
  file: string;
  format: string;
  total: number;
  columns: readonly string[];
  rows: string[][];
}

/** What a file looks like before any job runs on it. */
export interface Inspection {
  preview?: Preview;
  /** What a column menu offers. Absent for a log that is not a table. */
  keys?: string[];
  recognised?: { shape: Shape; mapping: Mapping; described: [role: string, reading: string][] };
  failure?: Failure;
}

interface Download {
  name: string;
  blob: Blob;
}

export interface Result {
  verdict: string;
  /** The report, as markup in which all of the user's text is escaped. */
  html: string;
  downloads: Download[];
}

export type Reply =
  | { kind: 'inspected'; inspection: Inspection }
  | { kind: 'progress'; progress: Progress }
  | { kind: 'done'; result: Result }
  | { kind: 'failed'; failure: Failure };
