import { hashJson, InputError, type Row, toText } from '@floor/core';
import { frozenRepeats, type Task } from '@floor/lift';
import { checkRepeats } from './freeze.js';
import type { LoadedPack, PackOptions } from './load-pack.js';

export interface RunOptions extends PackOptions {
  /** Built-in floors to run; `all` for every one that applies, which is the default without a candidate. */
  floor?: readonly string[];
  floorPattern?: string;
  hideQuestion?: boolean;
  repeats?: number;
  concurrency?: number;
  retryErrors?: boolean;
  seed?: number;
  /** Capture replies for drift under this name, instead of scoring them. */
  wave?: string;
}

export interface Job {
  task: Task;
  run: number;
}

const MOST_AT_ONCE = 256;

/** What a log records of a solver's identity. */
export const shortHash = (identity: unknown): string => hashJson(identity).slice(0, 16);

export function widthOf({ concurrency = 4 }: RunOptions): number {
  if (concurrency <= MOST_AT_ONCE) return concurrency;
  throw new InputError({ code: 'bad_flag', message: `--concurrency is at most ${MOST_AT_ONCE}.` });
}

/** A solver's number of repeats. A count other than the frozen one is refused. */
export function repeatsOf(solver: string, { lock, file }: LoadedPack, asked: number | undefined): number {
  if (!lock) return checkRepeats(asked ?? 1);
  const frozen = frozenRepeats(lock, solver);
  if (asked === undefined || asked === frozen) return frozen;
  const message = `The repeats of ${solver} were frozen at ${frozen}, and --repeats asks for ${asked}.`;
  throw new InputError({ code: 'repeats_changed', file, message });
}

/** Every task and repeat that the rows lack. A whole pass over the tasks comes before the next repeat. */
export function jobsLeft(
  tasks: readonly Task[],
  repeats: number,
  rows: readonly Row[],
  [taskKey, runKey]: [string, string],
): Job[] {
  const done = new Set(rows.map((row) => `${toText(row[runKey]) ?? '0'}/${toText(row[taskKey])!}`));
  const runs = Array.from({ length: repeats }, (_, run) => run);
  return runs.flatMap((run) =>
    tasks.filter(({ id }) => !done.has(`${run}/${id}`)).map((task) => ({ task, run })),
  );
}

/** Refuses to add to a log that has a row for which `differs` holds. */
export function refuseMixing(
  rows: readonly Row[],
  file: string,
  differs: (row: Row) => boolean,
  message: string,
): void {
  if (rows.some(differs)) throw new InputError({ code: 'log_differs', file, message });
}
