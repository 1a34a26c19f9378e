import type { Warning } from '@floor/core';
import type { Estimate } from '@floor/stats';

/** A task that most systems fail. It is a question for a person, and no finding. */
export interface Suspect {
  id: string;
  /** The wrong answer that was given most, as the logs write it; null where they have no picks. */
  suggested: string | null;
  key: string | null;
  /** How many systems gave the suggested answer, solved the task, and have a score on it. Repeats share a vote. */
  votes: number;
  solved: number;
  ran: number;
  /** With a benchmark: the row, and the places of its key and of the suggestion among its options. */
  item?: {
    position: number;
    question: string;
    options: readonly string[];
    key: number;
    suggested: number | null;
  };
}

/** The systems' scores on other tasks or keys, in the order of `ranking`. */
export interface Reranking {
  tasks: number;
  scores: (number | null)[];
  /** Kendall's tau with the scores as logged. */
  tau: number | null;
  moves: { name: string; from: number; to: number }[];
}

/** What several systems' results say of the items; `floor items --json` prints it. Scores run from 0, the worst, to 1. */
export interface ItemsResult {
  format: 'floor-items/1';
  verdict: 'MEASURED';
  tasks: number;
  systems: number;
  /** The tasks on which every system that has a score has the best, and the worst. */
  allSolve: number;
  noneSolve: number;
  /** How many tasks were solved by 0, 1, 2… systems. */
  bySolvers: number[];
  /** Cronbach's alpha; null with fewer than three systems, or where they do not differ. */
  reliability: Estimate | null;
  /** The length of a chain of systems, from the best, of which each is shown to beat the next. */
  levels: number;
  /** The two best systems, and how many such tasks would part them 80% of the time; null if none would. */
  leaders: { names: string[]; gap: number; tasksNeeded: number | null } | null;
  /** Best first. */
  ranking: { name: string; tasks: number; score: number }[];
  /** Without the tasks that all or none solve. */
  rest: Reranking;
  /** Without the suspects, which flatters every system. */
  withoutSuspects: Reranking;
  /** Under the benchmark's keys, where they are not the logs'. */
  rescored: (Reranking & { rekeyed: string[]; dropped: string[] }) | null;
  /** Most suspect first. */
  suspects: Suspect[];
  warnings: Warning[];
}
