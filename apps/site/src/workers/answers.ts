// What the workers give the page.
import type { Shape } from '@floor/certify';
import type { Values } from '../forms/form.js';

/** Why there is no result. */
export interface Failure {
  message: string;
  /** The first fault, if the input is to blame, with the control that holds its file. */
  fault?: { code: string; option?: string; holder?: string };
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
  /** The columns that will be read, by option. */
  read?: Record<string, string[]>;
  shape?: Shape;
  described?: [role: string, reading: string][];
  /** The names in the files, and how many tables they are. */
  names?: Partial<Record<'system' | 'wave', string[]>>;
  tables?: number;
  failure?: Failure;
}

export interface Result {
  verdict: string;
  isGood: boolean;
  /** The report's verdict and the rest of it, as markup in which all of the user's text is escaped. */
  html: [verdict: string, rest: string];
  /** The one that most people want comes first, and then an archive of them all. */
  downloads: { name: string; blob: Blob }[];
  /** What each link of the next steps puts in its job's form. */
  steps: { job: string; values: Values }[];
  /** The command that gives the same result. */
  command: string;
}

export type RunAnswer = { result: Result } | { failure: Failure };
