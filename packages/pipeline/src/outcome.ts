import type { Report } from '@floor/report';

/** A file that a job produced. */
export interface OutputFile {
  name: string;
  content: Uint8Array | string;
  /** It belongs to the result in the job's output folder, so the next result replaces or removes it. */
  ofResult?: boolean;
}

/** What every job hands to an app. */
export interface Outcome<Result extends object = object> {
  /** What `--json` prints. */
  result: Result;
  /** Whether the verdict is good, which decides between exit codes 0 and 1. */
  good: boolean;
  report: Report;
  files: OutputFile[];
}
