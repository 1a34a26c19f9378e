import type { JobControls } from '@floor/core';

/** Does each job, at most `width` at a time. The first error stops the others, and is thrown when they have ended. */
export async function workThrough<Job>(
  jobs: readonly Job[],
  work: (job: Job, signal: AbortSignal) => Promise<void>,
  { stage, width, signal, onProgress }: JobControls & { stage: string; width: number },
): Promise<void> {
  let [next, done] = [0, 0];
  // Each lane has its own signal, since many listeners on one are taken for a leak.
  const lanes = Array.from({ length: Math.min(width, jobs.length) }, () => new AbortController());
  const stop = (reason: unknown): void => lanes.forEach((lane) => lane.abort(reason));
  const stopAsAsked = (): void => stop(signal?.reason);
  signal?.throwIfAborted();
  signal?.addEventListener('abort', stopAsAsked);
  await Promise.all(
    lanes.map(async (lane) => {
      while (next < jobs.length && !lane.signal.aborted) {
        onProgress?.({ stage, done, total: jobs.length });
        await work(jobs[next++]!, lane.signal).catch(stop);
        done++;
      }
    }),
  );
  signal?.removeEventListener('abort', stopAsAsked);
  lanes[0]?.signal.throwIfAborted();
}
