import type { Progress } from '@floor/core';
import { JOBS } from '../jobs/index.js';
import { failureOf } from './failure.js';
import type { Reply, Request } from './messages.js';
import { readValues } from './options.js';
import { portPool } from './port-pool.js';
import { RUNNERS } from './run.js';

const PROGRESS_EVERY_MS = 80;

const reply = (message: Reply): void => self.postMessage(message);

function progressReporter(): (progress: Progress) => void {
  let last = { stage: '', at: 0 };
  return (progress) => {
    const at = performance.now();
    if (progress.stage === last.stage && at - last.at < PROGRESS_EVERY_MS) return;
    last = { stage: progress.stage, at };
    reply({ kind: 'progress', progress });
  };
}

async function answer(request: Request): Promise<Reply> {
  if (request.kind === 'inspect') {
    const { inspect } = await import('./inspect.js');
    return { kind: 'inspected', inspection: await inspect(request.job, request.values) };
  }
  const given = { ...(await readValues(JOBS[request.job], request.values)), issuedAt: request.issuedAt };
  const controls = { pool: portPool(request.ports), onProgress: progressReporter() };
  const outcome = await RUNNERS[request.job](given, controls);
  controls.onProgress({ stage: 'Drawing the report', done: 0, total: 0 });
  const { present } = await import('./present.js');
  return { kind: 'done', result: await present(outcome) };
}

self.onmessage = ({ data }: MessageEvent<Request>) => {
  answer(data).then(reply, (error: unknown) => reply({ kind: 'failed', failure: failureOf(error) }));
};
