import { countOf, groupBy, InputError, listSome, present, quote, type Warning } from '@floor/core';
import { isFloor, parseTime, type ResultRow } from '@floor/results';
import * as z from 'zod';
import { setupSchema } from './setup-schema.js';

const count = z.int().min(1).max(1000);
export const lockSchema = z.object({
  format: z.literal('floor-pack-lock/1'),
  frozenAt: z.iso.datetime(),
  /** The SHA-256 of the pack's bytes. */
  pack: z.string(),
  /** The hash of the tasks as they were read, with the setup. */
  setupHash: z.string(),
  setup: setupSchema,
  /** How the pack's columns were read. */
  reading: z.record(z.string(), z.unknown()),
  /** The revision of the scorers when it was frozen. */
  scorerRevision: z.int().optional(),
  /** Every solver's number of repeats, unless `solvers` gives it another. */
  repeats: count,
  solvers: z.array(z.object({ name: z.string(), repeats: count })),
  taskIds: z.array(z.string()),
});

/** What was fixed about a pack before its first run. */
export type PackLock = z.infer<typeof lockSchema>;

/** Checks a parsed lock file. Throws an InputError if it is not a pack's lock. @internal */
export function parseLock(content: unknown, file: string): PackLock {
  const parsed = lockSchema.safeParse(content);
  if (parsed.success) return parsed.data;
  throw new InputError(
    parsed.error.issues.map(({ path, message }) => ({
      code: 'bad_lock',
      file,
      message: `Not a pack's lock, at "${path.join('.')}". ${message}.`,
    })),
  );
}

/**
 * The repeats that a lock fixes for a solver: its own number if the lock names it, and otherwise the common one.
 * @internal
 */
export const frozenRepeats = (lock: PackLock, solver: string): number =>
  lock.solvers.find(({ name }) => name === solver)?.repeats ?? lock.repeats;

/** A log set against the pack that it should have come from. */
export interface PackCheck {
  /** An unscored row for each one that is missing. */
  missing: ResultRow[];
  /** The solvers whose rows contradict the pack or its lock. */
  broken: string[];
  warnings: Warning[];
}

/** Checks a log against a pack's hash and task ids, and against its lock if it is frozen. @internal */
export function checkAgainstPack(
  rows: readonly ResultRow[],
  pack: { hash: string; taskIds: readonly string[]; lock?: PackLock },
): PackCheck {
  const { hash, lock } = pack;
  const taskIds = new Set(pack.taskIds);
  const frozenAt = lock ? parseTime(lock.frozenAt)!.ms : -Infinity;
  const check: PackCheck = { missing: [], broken: [], warnings: [] };
  const bySolver = groupBy(rows, (row) => row.solver);
  for (const { name } of lock?.solvers ?? []) if (!bySolver.has(name)) bySolver.set(name, []);

  for (const [solver, own] of bySolver) {
    const byTask = groupBy(own, (row) => row.task_id);
    const derived = isFloor(solver) && own.length > 0 && own.every((row) => row.derived);
    const repeats = lock && !derived ? frozenRepeats(lock, solver) : undefined;
    const foreign = [...byTask.keys()].filter((task) => !taskIds.has(task));
    const faults = present([
      own.some((row) => row.pack !== undefined && row.pack !== hash) && 'ran on another pack',
      foreign.length > 0 && `has tasks that the pack lacks (${listSome(foreign.map(quote), 3)})`,
      lock &&
        own.some((row) => row.setup !== undefined && row.setup !== lock.setupHash) &&
        'had another template or scorer',
      // A floor that is run again, to come within a later candidate's window, gains nothing by it.
      !isFloor(solver) &&
        repeats !== undefined &&
        [...byTask.values()].some((all) => all.length > repeats) &&
        `has more than the frozen ${countOf(repeats, 'repeat')}`,
      !derived &&
        own.some((row) => (parseTime(row.timestamp ?? '')?.ms ?? Infinity) < frozenAt) &&
        'ran before the pack was frozen',
    ]);
    if (faults.length > 0) {
      check.broken.push(solver);
      check.warnings.push({ code: 'broken_lock', message: `${solver} ${faults.join(', and ')}.` });
    }

    const before = check.missing.length;
    for (const task of derived ? [] : taskIds) {
      for (let run = byTask.get(task)?.length ?? 0; run < (repeats ?? 1); run++) {
        check.missing.push({ task_id: task, solver, score: null, error: 'not in the log' });
      }
    }
    if (check.missing.length > before) {
      const message = `${solver} lacks ${countOf(check.missing.length - before, 'row')} that the pack calls for. Each counts as unscored.`;
      check.warnings.push({ code: 'missing_rows', message });
    }
  }
  const message = 'The pack has no lock, so only its hash and task ids were checked.';
  if (!lock) check.warnings.push({ code: 'not_frozen', message });
  return check;
}
