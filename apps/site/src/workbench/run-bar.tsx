import type { JSX } from 'preact';
import { Fault } from './field.js';
import { PLACES } from './places.js';
import type { Run } from './use-run.js';

function statusOf(run: Run): string {
  if (run.state === 'running') return run.progress.stage.replace(/^./, (first) => first.toUpperCase());
  if (run.state === 'done') return `Done in ${run.seconds.toFixed(1)} s`;
  return run.state === 'cancelled' ? 'Cancelled' : '';
}

interface Props {
  label: string;
  run: Run;
  onCancel: () => void;
  fault?: string;
}

/** One button starts and cancels, so that the keyboard's focus stays where it is. */
export function RunBar({ label, run, onCancel, fault }: Props): JSX.Element {
  const progress = run.state === 'running' ? run.progress : undefined;
  const known = progress?.total ? { max: progress.total, value: progress.done } : undefined;
  const onClick = (event: MouseEvent): void => {
    // The second click of a double click would undo the first.
    const isRepeat = event.detail > 1;
    if (isRepeat || progress) event.preventDefault();
    if (!isRepeat && progress) onCancel();
  };
  return (
    <div class="run-bar" data-control={PLACES.run}>
      <button id={PLACES.run} class={progress ? 'button' : 'button primary'} onClick={onClick}>
        {progress ? 'Cancel' : label}
      </button>
      <p role="status">{statusOf(run)}</p>
      {progress && <progress key={known ? 'known' : 'unknown'} aria-label="Progress" {...known} />}
      <Fault id={PLACES.run} message={fault} />
    </div>
  );
}
