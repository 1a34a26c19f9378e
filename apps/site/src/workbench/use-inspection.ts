import { useEffect, useState } from 'preact/hooks';
import { filesIn, type Job, type Values } from '../jobs/job.js';
import type { Inspection } from '../workers/messages.js';
import { askWorker } from './ask-worker.js';

const TYPING_PAUSE_MS = 150;

/** The chosen file's rows and columns. While the form is read again, the last answer for that file stands. */
export function useInspection(job: Job, values: Values): { inspection?: Inspection; isReading: boolean } {
  const [last, setLast] = useState<{ values: Values; inspection: Inspection }>();
  const isWanted = job.name !== 'verify' && filesIn(values.files).length > 0;
  const isSameFile = last !== undefined && last.values.files === values.files;

  useEffect(() => {
    if (!isWanted) return undefined;
    let stop: (() => void) | undefined;
    const ask = (): void => {
      stop = askWorker({ kind: 'inspect', job: job.name, values }, (reply) => {
        if (reply.kind === 'inspected') setLast({ values, inspection: reply.inspection });
        if (reply.kind === 'failed') setLast({ values, inspection: { failure: reply.failure } });
      });
    };
    const timer = setTimeout(ask, isSameFile ? TYPING_PAUSE_MS : 0);
    return () => {
      clearTimeout(timer);
      stop?.();
    };
  }, [job, values]);

  return {
    inspection: isWanted && isSameFile ? last.inspection : undefined,
    isReading: isWanted && last?.values !== values,
  };
}
