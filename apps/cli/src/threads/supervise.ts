import { Worker } from 'node:worker_threads';
import type { InputFile } from '@floor/io';
import type { Ending } from '../ending.js';
import type { Host } from '../host.js';
import type { Invocation } from '../perform.js';
import { onLost } from './lost.js';

/** What a command's thread sends: a call on the host, with an id if it awaits a reply, or how it ended. */
export type ThreadMessage = { method: keyof Host; args: unknown[]; id?: number } | { ending: Ending };

export interface HostReply {
  id: number;
  value: unknown;
}

/** Files are moved and not copied, except the small ones whose buffer Node shares with others. */
function buffersOf(value: unknown): ArrayBuffer[] {
  return ([value ?? []].flat() as InputFile[])
    .filter(({ bytes }) => bytes.length === bytes.buffer.byteLength && bytes.length > 0)
    .map(({ bytes }) => bytes.buffer as ArrayBuffer);
}

/**
 * Runs a command on a thread of its own. This one is then free to answer Ctrl-C in the middle of any
 * computation, and outlives a full heap to explain it. A failure of the host ends the command.
 */
export function supervise(invocation: Invocation, host: Host, signal: AbortSignal): Promise<Ending> {
  signal.throwIfAborted();
  const worker = new Worker(new URL('worker.js', import.meta.url), { workerData: invocation });
  return new Promise<Ending>((resolve, reject) => {
    const answer = async (message: ThreadMessage): Promise<void> => {
      if ('ending' in message) {
        resolve(message.ending);
        return;
      }
      const { method, args, id } = message;
      const value = await (host[method] as (...args: unknown[]) => unknown)(...args);
      if (id !== undefined) worker.postMessage({ id, value } satisfies HostReply, buffersOf(value));
    };
    worker.on('message', (message: ThreadMessage) => void answer(message).catch(reject));
    onLost(worker, reject);
    signal.addEventListener('abort', () => reject(signal.reason as Error));
  }).finally(() => void worker.removeAllListeners('message').terminate());
}
