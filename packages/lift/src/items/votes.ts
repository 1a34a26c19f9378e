import { foldAnswer, type Matrix, type Solver } from '@floor/results';

/** What the systems answered on one task. */
export interface Votes {
  /** The key as the logs write it: an answer that was right, or else the target. */
  key: string | undefined;
  /** The wrong answers, most votes first. A system's repeats share its one vote. */
  wrong: { pick: string; votes: number }[];
}

export function votesOn(
  task: string,
  systems: readonly Solver[],
  isRight: (score: number) => boolean,
  log: Matrix,
): Votes {
  const target = log.keys.get(task);
  // Where the options were shuffled for each system, one letter stands for several.
  if (log.rekeyed.has(task)) return { key: undefined, wrong: [] };
  const given = new Map<string, number>();
  let right: string | undefined;
  for (const { tasks } of systems) {
    const attempts = tasks.get(task) ?? [];
    for (const { score, pick } of attempts) {
      if (score === null || !pick) continue;
      if (isRight(score)) right ??= pick;
      else given.set(pick, (given.get(pick) ?? 0) + 1 / attempts.length);
    }
  }
  const key = right ?? target;
  const folded = new Map<string, Votes['wrong'][number]>();
  for (const [pick, votes] of given) {
    const earlier = folded.get(foldAnswer(pick));
    folded.set(foldAnswer(pick), { pick: earlier?.pick ?? pick, votes: votes + (earlier?.votes ?? 0) });
  }
  folded.delete(foldAnswer(key ?? ''));
  return { key, wrong: [...folded.values()].sort((a, b) => b.votes - a.votes) };
}
