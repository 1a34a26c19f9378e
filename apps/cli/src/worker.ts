import { parentPort } from 'node:worker_threads';
import { createWorker } from '@floor/probes';

const answer = createWorker();
parentPort?.on('message', (message) => void answer(message).then((reply) => parentPort?.postMessage(reply)));
