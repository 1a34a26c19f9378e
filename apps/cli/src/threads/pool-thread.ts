import type { MessagePort } from 'node:worker_threads';
import { createWorker } from '@floor/probes';

/** The other end of a `ThreadPool`. */
export function servePool(port: MessagePort): void {
  const answer = createWorker();
  port.on('message', (message) => void answer(message).then((reply) => port.postMessage(reply)));
}
