// The entry of every thread: one that runs a command is given it, and the others are a pool's.
import { parentPort, workerData } from 'node:worker_threads';
import type { Invocation } from './perform.js';

const port = parentPort!;
if (workerData) {
  const { serveCommand } = await import('./threads/command-thread.js');
  await serveCommand(workerData as Invocation, port);
} else {
  const { servePool } = await import('./threads/pool-thread.js');
  servePool(port);
}
