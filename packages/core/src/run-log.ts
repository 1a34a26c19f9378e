/** One line of a run log: one solver's result on one task. */
export interface RunLogRow {
  task_id: string | number;
  /** A name that starts with `floor:` marks a floor. */
  solver: string;
  /** Null if the task was not scored, which is not the same as 0. */
  score: number | null;
  timestamp?: string;
  model?: string;
  run?: string | number;
  /** The hash of the task pack. */
  pack?: string;
  category?: string;
  error?: string;
  /** Marks a floor worked out from the answer key, which no clock affects. */
  derived?: boolean;
}
