/** Which of two answers a judge preferred. */
export type Winner = 'system' | 'reference' | 'tie';

export interface Tally {
  wins: number;
  ties: number;
  losses: number;
}

/** One attempt at a task by a system: a line of a run log, a judgment or an observation. A file gives what it can. */
export interface ResultRow {
  /** With the benchmark, it stands for one task. */
  task_id: string;
  /** The system. A name that starts with `floor:` marks a floor. */
  solver: string;
  /** Null if the attempt was not scored, which is not the same as 0. */
  score: number | null;
  /** Tells repeats apart. */
  run?: string;
  /** Tells apart the passes within one file, which may be runs or only parts of one. */
  batch?: string;
  /** The record's number in its file, from 1. */
  row?: number;
  timestamp?: string;
  error?: string;
  /** The model that the reply names. */
  model?: string;

  /** What the attempt took, in the log's currency and in tokens. */
  cost?: number;
  tokens?: number;

  // The task.
  benchmark?: string;
  category?: string;
  /** Tasks that share it are not independent, as the turns of one question are. */
  cluster?: string;
  /** The set of a frozen plan that it belongs to. */
  set?: string;
  /** The hashes of the task pack, and of its tasks, template and scorer together. */
  pack?: string;
  setup?: string;
  /** A hash of the task, where its id alone may not identify it. */
  content?: string;
  input?: string;
  /** What two tasks that ask the same have in common, where that is not their `content`. */
  question?: string;
  /** The accepted answers. */
  targets?: string[];
  /** The options, where the model could answer nothing else, and what picking one at random scores. */
  options?: string[];
  chance?: number;
  /** Whether doing nothing passes. */
  noopPasses?: boolean;

  // The reply.
  output?: string;
  /** The part of it that was scored. */
  answer?: string;
  /** The option or short answer that was given, in the log's own notation. Those of several systems are compared. */
  pick?: string;
  length?: number;
  /** The pages that it cites. */
  urls?: readonly string[];
  /** The capture that it is from. */
  wave?: string;
  declined?: boolean;
  /** Whether several options were equally likely, so that their order chose the answer. */
  tied?: boolean;
  /** Whether it came from a cache. */
  replayed?: boolean;

  // The scoring.
  /** The metric or scorer, where a table names one in each row. */
  metric?: string;
  /** Marks a floor worked out from the answer key, which no clock affects. */
  derived?: boolean;
  judge?: string;
  /** A judge's score on each axis. `score` is their mean. */
  axes?: readonly number[];
  /** Filled in by the tool that wrote the file, with no judge asked. */
  imputed?: boolean;

  // The answer that it was judged against.
  reference?: string;
  referenceAxes?: readonly number[];
  referenceOutput?: string;
  referenceLength?: number;
  order?: string;
  /** Set only where the file tells which answer the judge saw first. */
  systemFirst?: boolean;
  winner?: Winner;
  /** Stands for `winner` where a file holds weighted battles. */
  battles?: Tally;
}

/**
 * Whether a system's name marks it as a floor.
 *
 * @example
 * isFloor('floor:noop'); // true
 */
export const isFloor = (solver: string): boolean => solver.startsWith('floor:');
