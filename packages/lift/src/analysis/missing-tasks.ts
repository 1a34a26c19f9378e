import { isScored, type Matrix, type Solver } from '@floor/results';

const hasPack = ({ packs }: Solver, pack: string | undefined): boolean =>
  pack === undefined || packs.size === 0 || packs.has(pack);

/** The tasks that a floor was scored on, in the candidate's own pack, and that the candidate has no row for. */
export function missingFromCandidate(candidate: Solver, floors: readonly Solver[]): string[] {
  const missing = new Set<string>();
  for (const floor of floors) {
    for (const [task, attempts] of floor.tasks) {
      if (candidate.tasks.has(task)) continue;
      if (attempts.some((attempt) => isScored(attempt) && hasPack(candidate, attempt.pack)))
        missing.add(task);
    }
  }
  return [...missing];
}

/**
 * The candidate's tasks that a floor has no row for, though it ran on others of their pack and benchmark.
 * A derived floor lacks a task only where it does not apply.
 */
export function missingFromFloor(floor: Solver, candidate: Solver, { benchmarks }: Matrix): Set<string> {
  const lacking = [...candidate.tasks.keys()].filter((task) => !floor.tasks.has(task));
  if (lacking.length === 0) return new Set();
  const begun = new Set<string | undefined>();
  for (const [task, attempts] of floor.tasks)
    if (attempts.some(({ derived }) => !derived)) begun.add(benchmarks.get(task));
  const isOfItsPack = (task: string) => candidate.tasks.get(task)!.some(({ pack }) => hasPack(floor, pack));
  return new Set(lacking.filter((task) => begun.has(benchmarks.get(task)) && isOfItsPack(task)));
}
