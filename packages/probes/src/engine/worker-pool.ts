import { InputError, type JobControls, type Pool } from '@floor/core';
import { createWorker, type Reply, type Request, type Task } from './messages.js';
import type { WorkerState } from './worker-state.js';

const YIELD_EVERY_MS = 50;
let jobsStarted = 0;

type Arguments<Name extends Task> = Parameters<WorkerState[Name]>;
type Value<Name extends Task> = ReturnType<WorkerState[Name]>;

/** Runs one job's tasks on a pool's workers, or on this thread if there is no pool. @internal */
export class WorkerPool {
  private readonly job = jobsStarted++;
  private readonly pool: Pool;
  private readonly queued: number[];
  private matrixCount = 0;
  private lastYield = performance.now();

  private constructor(private readonly controls: JobControls) {
    const answer = createWorker();
    this.pool = controls.pool ?? { size: 1, call: (_, message) => answer(message) };
    this.queued = Array.from({ length: this.pool.size }, () => 0);
  }

  /** Lends workers to some work, and then frees what they hold. */
  static async with<Result>(
    controls: JobControls,
    work: (on: WorkerPool) => Promise<Result>,
  ): Promise<Result> {
    const workers = new WorkerPool(controls);
    try {
      return await work(workers);
    } finally {
      // A worker that was lost has nothing to free, and its loss is already the job's error.
      for (const worker of workers.queued.keys()) workers.send(worker, 'close', []).catch(() => undefined);
    }
  }

  get size(): number {
    return this.pool.size;
  }

  newMatrixKey(): number {
    return this.matrixCount++;
  }

  /** Runs a task on the worker with the least to do. */
  async run<Name extends Task>(task: Name, ...args: Arguments<Name>): Promise<Value<Name>> {
    await this.yieldToEvents();
    return (await this.send(this.queued.indexOf(Math.min(...this.queued)), task, args)) as Value<Name>;
  }

  async runEverywhere<Name extends Task>(task: Name, ...args: Arguments<Name>): Promise<void> {
    await Promise.all(this.queued.map((_, worker) => this.send(worker, task, args)));
  }

  /** Runs `count` steps, `depth` at a time for each worker and `most` in all, starting them in order. */
  async share(count: number, step: (at: number) => Promise<void>, depth = 1, most = Infinity): Promise<void> {
    let next = 0;
    const work = async (): Promise<void> => {
      try {
        while (next < count) await step(next++);
      } finally {
        next = count;
      }
    };
    const length = this.controls.pool ? Math.min(most, depth * this.size) : 1;
    await Promise.all(Array.from({ length }, work));
  }

  /** Does some work on this thread, once the tasks that were asked for have been sent to the workers. */
  async meanwhile<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    if (this.controls.pool) await new Promise((resolve) => setTimeout(resolve));
    await this.yieldToEvents();
    return work();
  }

  report(stage: string, done: number, total: number): void {
    this.controls.onProgress?.({ stage, done, total });
  }

  /** Lets the event loop turn now and then, so that a cancellation can arrive; throws if one has. */
  async yieldToEvents(): Promise<void> {
    if (this.controls.signal && performance.now() - this.lastYield > YIELD_EVERY_MS) {
      await new Promise((resolve) => setTimeout(resolve));
      this.lastYield = performance.now();
    }
    this.controls.signal?.throwIfAborted();
  }

  private async send(worker: number, task: Request['task'], args: unknown[]): Promise<unknown> {
    this.queued[worker]!++;
    const reply = (await this.pool.call(worker, { job: this.job, task, args } satisfies Request)) as Reply;
    this.queued[worker]!--;
    if ('faults' in reply) throw new InputError(reply.faults);
    if ('bug' in reply) throw new Error(reply.bug);
    return reply.value;
  }
}
