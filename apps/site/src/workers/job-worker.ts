import type { Pool, Progress } from '@floor/core';
import { expose, wrap } from 'comlink';
import type { Form, Values } from '../forms/form.js';
import type { Inspection, RunAnswer } from './answers.js';
import { callOf } from './call.js';
import { failureOf } from './failure.js';

const PROGRESS_EVERY_MS = 80;

/** A pool of the kernel workers behind these ports. With none, the job does the work itself. */
function poolOf(ports: readonly MessagePort[]): Pool | undefined {
  const workers = ports.map((port) => wrap<(message: unknown) => unknown>(port));
  return ports.length > 0 ? { size: ports.length, call: (at, message) => workers[at]!(message) } : undefined;
}

type Report = (progress: Progress) => void;

function throttled(report: Report): Report {
  let last = { stage: '', at: 0 };
  return (progress) => {
    const at = performance.now();
    if (progress.stage === last.stage && at - last.at < PROGRESS_EVERY_MS) return;
    last = { stage: progress.stage, at };
    report(progress);
  };
}

const api = {
  inspect: async (form: Form, values: Values): Promise<Inspection> =>
    (await import('./inspect.js')).inspect(form, callOf(form, values)),
  async run(form: Form, values: Values, ports: MessagePort[], report: Report): Promise<RunAnswer> {
    const call = callOf(form, values);
    try {
      const { run } = await import('./run.js');
      return { result: await run(form, call, { pool: poolOf(ports), onProgress: throttled(report) }) };
    } catch (error) {
      return { failure: failureOf(error, form, call) };
    }
  },
};

export type JobWorker = typeof api;

expose(api);
