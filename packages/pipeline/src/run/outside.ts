import type { Row } from '@floor/core';

/** What a solver said. */
export interface Reply {
  text: string;
  /** The model that the reply names. */
  model?: string;
  /** The pages that it cites. */
  urls?: string[];
}

/** One request failed for good, and the run goes on. Any other error stops the run. */
export class AttemptError extends Error {}

/** The system under test. */
export interface Candidate {
  name: string;
  /** What makes it this system and no other. Only its hash is logged. */
  identity: unknown;
  ask(prompt: string, about: { taskId: string; run: number }, signal: AbortSignal): Promise<Reply>;
}

/** A log that is added to, a whole row at a time. */
export interface OpenLog {
  file: string;
  /** The rows that it held when it was opened. */
  rows: readonly Row[];
  append(row: object): void;
  remove(rows: ReadonlySet<Row>): void;
}

/** Everything of a run that touches the world, which an app supplies. */
export interface Outside {
  candidate?: Candidate;
  log: OpenLog;
  /** Runs the scorer command on one reply. */
  score?: (request: object, signal: AbortSignal) => Promise<number>;
  /** The time in UTC. */
  now: () => string;
}
