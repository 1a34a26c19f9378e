import type { Progress } from '@floor/core';
import { useRef, useState } from 'preact/hooks';
import type { Job, Values } from '../jobs/job.js';
import type { Failure, Result } from '../workers/messages.js';
import { askWorker } from './ask-worker.js';

export type Run =
  | { state: 'idle' | 'cancelled' }
  | { state: 'running'; progress: Progress }
  | { state: 'failed'; failure: Failure }
  | { state: 'done'; result: Result; seconds: number };

interface Runner {
  run: Run;
  start: (values: Values) => void;
  /** Ends a run that is under way, and drops its result. */
  stop: (state: 'idle' | 'cancelled') => void;
}

export function useRun(job: Job): Runner {
  const [run, setRun] = useState<Run>({ state: 'idle' });
  const stopWorkers = useRef<() => void>();

  const start = (values: Values): void => {
    stopWorkers.current?.();
    const started = performance.now();
    setRun({ state: 'running', progress: { stage: 'Reading', done: 0, total: 0 } });
    const question = { kind: 'run', job: job.name, values, issuedAt: new Date().toISOString() } as const;
    stopWorkers.current = askWorker(question, (reply) => {
      if (reply.kind === 'progress') setRun({ state: 'running', progress: reply.progress });
      if (reply.kind === 'failed') setRun({ state: 'failed', failure: reply.failure });
      if (reply.kind === 'done')
        setRun({ state: 'done', result: reply.result, seconds: (performance.now() - started) / 1000 });
    });
  };
  const stop: Runner['stop'] = (state) => {
    stopWorkers.current?.();
    setRun({ state });
  };
  return { run, start, stop };
}
