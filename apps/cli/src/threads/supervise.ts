import { Worker } from 'node:worker_threads';
import { expose, transfer } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import type { Exit } from '../exit.js';
import type { Host } from '../host.js';
import type { Invocation } from '../perform.js';
import { onLost } from './lost.js';

/** The main thread, as a command's thread sees it. */
export interface Supervisor extends Host {
  exit(exit: Exit): unknown;
}

/**
 * Runs a command on a thread of its own. This one is then free to answer Ctrl-C in the middle of any
 * computation, and outlives a full heap to explain it. A failure of the host ends the command.
 */
export function supervise(invocation: Invocation, host: Host, signal: AbortSignal): Promise<Exit> {
  signal.throwIfAborted();
  const worker = new Worker(new URL('worker.js', import.meta.url), { workerData: invocation });
  return new Promise<Exit>((resolve, reject) => {
    const abandon = (error: unknown): Promise<never> => {
      reject(error instanceof Error ? error : new Error(String(error)));
      return new Promise(() => undefined);
    };
    const guarded = <Value>(act: () => Value | Promise<Value>): Promise<Value> =>
      Promise.resolve().then(act).catch(abandon);
    const supervisor: Supervisor = {
      ...host,
      async read(...args) {
        const file = await guarded(() => host.read(...args));
        const { length, buffer } = file.bytes;
        // Files are moved and not copied, except the small ones whose buffer Node shares with others.
        return transfer(file, length > 0 && length === buffer.byteLength ? [buffer] : []);
      },
      begin: (...args) => guarded(() => host.begin(...args)),
      reserve: (...args) => guarded(() => host.reserve(...args)),
      deliver: (...args) => guarded(() => host.deliver(...args)),
      exit: resolve,
    };
    expose(supervisor, nodeEndpoint(worker));
    onLost(worker, reject);
    signal.addEventListener('abort', () => reject(signal.reason as Error));
  }).finally(() => void worker.removeAllListeners('message').terminate());
}
