import { useEffect, useState } from 'preact/hooks';
import { type Form, MAIN, type Values } from '../forms/form.js';
import type { Inspection } from '../workers/answers.js';
import { askWorkers } from './workers.js';

const TYPING_PAUSE_MS = 150;

/** The chosen file's rows and columns. While the form is read again, the last answer for that file stands. */
export function useInspection(form: Form, values: Values): { inspection?: Inspection; isReading: boolean } {
  const [last, setLast] = useState<{ values: Values; inspection: Inspection }>();
  const isWanted = MAIN in values && form.controls.some(({ kind }) => kind === 'column');
  const isSameFile = last !== undefined && last.values[MAIN] === values[MAIN];

  useEffect(() => {
    if (!isWanted) return undefined;
    let stop: (() => void) | undefined;
    const keep = (inspection: Inspection): void => setLast({ values, inspection });
    const ask = (): unknown => (stop = askWorkers(false, (job) => job.inspect(form, values), keep));
    const timer = setTimeout(ask, isSameFile ? TYPING_PAUSE_MS : 0);
    return () => {
      clearTimeout(timer);
      stop?.();
    };
  }, [form, values]);

  const inspection = isWanted && isSameFile ? last.inspection : undefined;
  return { inspection, isReading: isWanted && last?.values !== values };
}
