import type { Worker } from 'node:worker_threads';

/** A thread ended before its work was done. */
export class ThreadLostError extends Error {}

const ABANDONED = 'so the run was abandoned and nothing was written';
const OUT_OF_MEMORY =
  `A worker thread ran out of memory, ${ABANDONED}. Raise Node's heap limit, as with ` +
  'NODE_OPTIONS=--max-old-space-size=8192 (in MB), or give Floor a smaller input.';

/** Calls back when a thread ends, whatever the cause. */
export function onLost(worker: Worker, fail: (error: ThreadLostError) => void): void {
  const stopped = (cause: string): string => `A worker thread stopped (${cause}), ${ABANDONED}.`;
  worker
    .on('error', ({ code, message }: NodeJS.ErrnoException) =>
      fail(new ThreadLostError(code === 'ERR_WORKER_OUT_OF_MEMORY' ? OUT_OF_MEMORY : stopped(message))),
    )
    .on('exit', (status) => fail(new ThreadLostError(stopped(`status ${status}`))));
}
