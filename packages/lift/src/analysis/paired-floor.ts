import { type Attempt, isScored, NOT_RUN, type Solver } from '@floor/results';
import type { Analysis } from './analysis.js';
import { missingFromFloor } from './missing-tasks.js';
import type { Obstacle } from './result.js';

/** A floor as it bears on one candidate. */
export interface PairedFloor {
  name: string;
  /** Its repeats on each of the candidate's tasks, in their order; none where it does not apply. */
  attempts: (readonly Attempt[])[];
  /** Why no lift may be claimed over it, if so. */
  obstacle: Obstacle | undefined;
}

const NONE: readonly Attempt[] = [];

function obstacleBetween(own: Attempt, floor: Attempt, windowHours: number): Obstacle | undefined {
  if (own.pack !== undefined && floor.pack !== undefined && own.pack !== floor.pack) return 'other_pack';
  if (floor.derived) return undefined;
  if (own.time === undefined || floor.time === undefined) return 'unknown_window';
  return Math.abs(own.time - floor.time) > windowHours * 3600 ? 'other_window' : undefined;
}

/**
 * Pairs a floor with a candidate, task by task. Each scored repeat of the candidate needs a repeat of the floor
 * from its own pack and window. The floor's other repeats are then left out, so a fresh run replaces a stale one.
 */
export function pairFloor(candidate: Solver, floor: Solver, { log, settings }: Analysis): PairedFloor {
  const { windowHours, subset } = settings;
  const missing = subset ? undefined : missingFromFloor(floor, candidate, log);
  const fits = (own: Attempt, other: Attempt): boolean => !obstacleBetween(own, other, windowHours);
  let obstacle: Obstacle | undefined;
  const [anyRepeat] = [...candidate.tasks.values()].find((all) => all.some(isScored))?.filter(isScored) ?? [];
  const attempts = Array.from(candidate.tasks, ([task, ownAttempts]) => {
    const all = floor.tasks.get(task) ?? (missing?.has(task) ? [NOT_RUN] : NONE);
    const [own, scored] = [ownAttempts.filter(isScored), all.filter(isScored)];
    if (scored.length === 0) return all;
    if (own.length === 0) {
      // A stale run of the floor must not count just because the candidate failed to run this task.
      const fresh = all.filter((other) => !isScored(other) || !anyRepeat || fits(anyRepeat, other));
      return fresh.some(isScored) ? fresh : all;
    }
    const alone = own.find((attempt) => !scored.some((other) => fits(attempt, other)));
    if (alone) {
      obstacle ??= obstacleBetween(alone, scored.at(-1)!, windowHours);
      return all;
    }
    // An unscored row that gives no time may belong to this run, so it stays and widens the bounds.
    const belongs = (other: Attempt): boolean =>
      (!isScored(other) && other.time === undefined) || own.some((attempt) => fits(attempt, other));
    return all.every(belongs) ? all : all.filter(belongs);
  });
  return { name: floor.name, attempts, obstacle };
}

/** The places, among a candidate's tasks, of those on which none of these floors has a score. */
export function uncovered(floors: readonly PairedFloor[], tasks: number): number[] {
  const places = Array.from({ length: tasks }, (_, place) => place);
  return places.filter((place) => !floors.some((floor) => floor.attempts[place]!.some(isScored)));
}
