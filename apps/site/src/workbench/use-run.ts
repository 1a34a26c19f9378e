import type { Progress } from '@floor/core';
import { proxy } from 'comlink';
import { useRef, useState } from 'preact/hooks';
import type { Form, Values } from '../forms/form.js';
import type { Failure, Result, RunAnswer } from '../workers/answers.js';
import { askWorkers } from './workers.js';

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

export function useRun(form: Form): Runner {
  const [run, setRun] = useState<Run>({ state: 'idle' });
  const stopWorkers = useRef<() => void>();

  const start = (values: Values): void => {
    stopWorkers.current?.();
    const started = performance.now();
    setRun({ state: 'running', progress: { stage: 'Reading', done: 0, total: 0 } });
    // Progress comes by a channel of its own, so it may arrive after the end.
    const report = (progress: Progress): void =>
      setRun((now) => (now.state === 'running' ? { ...now, progress } : now));
    const end = (answer: RunAnswer): void => {
      const seconds = (performance.now() - started) / 1000;
      setRun('failure' in answer ? { state: 'failed', ...answer } : { state: 'done', ...answer, seconds });
    };
    stopWorkers.current = askWorkers<RunAnswer>(
      form.usesThreads,
      (job, ports) => job.run(form, values, ports, proxy(report)),
      end,
    );
  };
  const stop: Runner['stop'] = (state) => {
    stopWorkers.current?.();
    setRun({ state });
  };
  return { run, start, stop };
}
