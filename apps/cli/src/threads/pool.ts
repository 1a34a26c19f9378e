import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Pool } from '@floor/core';
import { onLost } from './lost.js';

interface Waiting {
  resolve: (reply: unknown) => void;
  reject: (error: Error) => void;
}

interface Thread {
  worker: Worker;
  waiting: Waiting[];
}

// Each thread holds its own copy of the features, and past this many they add memory and no speed.
const MOST_THREADS = 16;

/** Worker threads, each started by its first call at the latest. */
export class ThreadPool implements Pool {
  private readonly threads = new Map<number, Thread>();
  private lost: Error | undefined;

  private constructor(readonly size: number) {}

  /** No pool for one job: the command's own thread then does the work itself. */
  static forJobs(jobs = availableParallelism()): ThreadPool | undefined {
    return jobs > 1 ? new ThreadPool(Math.min(jobs, MOST_THREADS)) : undefined;
  }

  startAll(): void {
    for (let index = 0; index < this.size; index++) this.start(index);
  }

  call(index: number, message: unknown): Promise<unknown> {
    if (this.lost) return Promise.reject(this.lost);
    const { worker, waiting } = this.threads.get(index) ?? this.start(index);
    return new Promise((resolve, reject) => {
      waiting.push({ resolve, reject });
      worker.postMessage(message);
    });
  }

  close(): void {
    for (const { worker } of this.threads.values()) void worker.removeAllListeners('exit').terminate();
  }

  private start(index: number): Thread {
    const thread: Thread = { worker: new Worker(new URL('worker.js', import.meta.url)), waiting: [] };
    thread.worker.on('message', (reply) => thread.waiting.shift()?.resolve(reply));
    onLost(thread.worker, (error) => this.fail(error));
    this.threads.set(index, thread);
    return thread;
  }

  private fail(error: Error): void {
    this.lost ??= error;
    for (const { waiting } of this.threads.values())
      for (const { reject } of waiting.splice(0)) reject(this.lost);
  }
}
