import type { JobControls } from '@floor/core';
import pMap from 'p-map';

/** Makes each call, `concurrency` at a time. The first error stops the others, and is thrown when they have ended. */
export async function workThrough<Call>(
  calls: readonly Call[],
  work: (call: Call, signal: AbortSignal) => Promise<void>,
  stage: string,
  concurrency = 4,
  { signal, onProgress }: JobControls = {},
): Promise<void> {
  const failed = new AbortController();
  const causes = signal ? [signal, failed.signal] : [failed.signal];
  let done = 0;
  const attempt = async (call: Call): Promise<void> => {
    if (causes.some(({ aborted }) => aborted)) return;
    onProgress?.({ stage, done, total: calls.length });
    // A signal for each call, since many listeners on one are taken for a leak.
    await work(call, AbortSignal.any(causes)).catch((error: unknown) => failed.abort(error));
    done++;
  };
  await pMap(calls, attempt, { concurrency });
  for (const cause of causes) cause.throwIfAborted();
}
