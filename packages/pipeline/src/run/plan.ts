import {
  hashJson,
  type ModelFailure,
  type ModelReply,
  optionName,
  refuse,
  type Row,
  toText,
} from '@floor/core';
import { frozenRepeats, type Task } from '@floor/lift';
import type { RunEnvironment } from '../models/with-log.js';
import type { LoadedPack, PackOptions } from './load-pack.js';

export interface RunOptions extends PackOptions {
  /** Built-in floors to run; `all` for every one that applies, which is the default without a candidate. */
  floor?: readonly string[];
  floorPattern?: string;
  name?: string;
  model?: string;
  hideQuestion?: boolean;
  repeats?: number;
  concurrency?: number;
  retryErrors?: boolean;
  seed?: number;
  /** Capture replies for drift under this name, instead of scoring them. */
  wave?: string;
}

export interface Call {
  task: Task;
  run: number;
}

/** What a log records of a solver's identity. */
export const shortHash = (identity: unknown): string => hashJson(identity).slice(0, 16);

/** The system under test. */
export interface Candidate {
  name: string;
  identity: unknown;
  ask(prompt: string, call: Call, signal: AbortSignal): Promise<ModelReply | ModelFailure>;
}

export function candidateOf(options: RunOptions, { model }: RunEnvironment): Candidate | undefined {
  const name = (options.name ?? options.model ?? 'candidate').trim();
  if (name === '' || (!model && options.name !== undefined)) {
    const message = `${optionName('name')} cannot be empty, and needs ${optionName('command')} or ${optionName('endpoint')}.`;
    refuse('bad_flag', message);
  }
  return (
    model && {
      name,
      identity: model.identity,
      ask: (prompt, { task, run }, signal) =>
        model.ask(prompt, signal, { FLOOR_TASK_ID: task.id.replaceAll('\0', ''), FLOOR_RUN: String(run) }),
    }
  );
}

const CUT_SHORT = {
  length: 'The reply was cut off at the limit on its length.',
  content_filter: "The reply was stopped by the server's content filter.",
};

/** Why a reply that the server ended early is not used. */
export const whyCutShort = ({ cutShort, finishReason }: ModelReply): string =>
  CUT_SHORT[cutShort!] + (finishReason === undefined ? '' : ` Its reason: ${finishReason}.`);

/** A solver's number of repeats. A count other than the frozen one is refused. */
export function repeatsOf(solver: string, { lock, file }: LoadedPack, asked: number | undefined): number {
  if (!lock) return asked ?? 1;
  const frozen = frozenRepeats(lock, solver);
  if (asked === undefined || asked === frozen) return frozen;
  const message = `The repeats of ${solver} were frozen at ${frozen}, and ${optionName('repeats')} asks for ${asked}.`;
  refuse('repeats_changed', message, { file });
}

/** Every task and repeat that the rows lack. A whole pass over the tasks comes before the next repeat. */
export function callsLeft(
  tasks: Task[],
  repeats: number,
  rows: Row[],
  [taskKey, runKey]: [string, string],
): Call[] {
  const done = new Set(rows.map((row) => `${toText(row[runKey]) ?? '0'}/${toText(row[taskKey])!}`));
  const runs = Array.from({ length: repeats }, (_, run) => run);
  return runs.flatMap((run) =>
    tasks.filter(({ id }) => !done.has(`${run}/${id}`)).map((task) => ({ task, run })),
  );
}
