import { type Fault, InputError } from '@floor/core';
import { Station } from './station.js';

export type Task = keyof Station;

export interface Request {
  job: number;
  task: Task | 'close';
  args: unknown[];
}

/** Errors lose their class between threads, so a fault in the input travels as data. */
export type Reply = { value: unknown } | { faults: readonly Fault[] } | { bug: string };

/**
 * Makes the function that answers a pool's messages. A worker passes it each message that it gets, and posts
 * back what it resolves with. Replies come in the order asked.
 */
export function createWorker(): (message: unknown) => Promise<unknown> {
  const stations = new Map<number, Station>();
  let last: Promise<unknown> = Promise.resolve();

  async function answer({ job, task, args }: Request): Promise<Reply> {
    try {
      if (task === 'close') return { value: stations.delete(job) };
      if (!stations.has(job)) stations.set(job, await Station.open());
      const station = stations.get(job) as unknown as Record<Task, (...args: unknown[]) => unknown>;
      return { value: station[task](...args) };
    } catch (error) {
      if (error instanceof InputError) return { faults: error.faults };
      return { bug: error instanceof Error ? (error.stack ?? error.message) : String(error) };
    }
  }
  return (message) => (last = last.then(() => answer(message as Request)));
}
