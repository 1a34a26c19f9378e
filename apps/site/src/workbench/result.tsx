import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { HOW_TO_INSTALL, WHAT_A_PASS_IS_NOT } from '../pages/page.js';
import { Command } from '../parts.js';
import type { Result as JobResult } from '../workers/answers.js';
import { sizeOf } from './file-drop.js';

interface Props {
  result: JobResult;
  isExample: boolean;
  onStep: (step: JobResult['steps'][number]) => void;
}

export function Result({ result, isExample, onStep }: Props): JSX.Element {
  const region = useRef<HTMLElement>(null);
  const urls = useMemo(() => result.downloads.map(({ blob }) => URL.createObjectURL(blob)), [result]);
  useEffect(() => {
    region.current?.focus({ preventScroll: true });
    region.current?.parentElement?.scrollIntoView({ block: 'start' });
    return () => urls.forEach((url) => URL.revokeObjectURL(url));
  }, [urls]);
  const links = result.downloads.map(({ name, blob }, at) => (
    <li>
      <a href={urls[at]} download={name}>
        {name} <small>{sizeOf(blob)}</small>
      </a>
    </li>
  ));
  const follow = ({ target }: Event): void => {
    const step = result.steps[Number((target as HTMLElement).dataset.step)];
    if (step) onStep(step);
  };

  return (
    <section class="result" ref={region} tabIndex={-1} aria-label={`Result: ${result.verdict}`}>
      {isExample && (
        <p class="example-note">
          <strong>This is an example.</strong> It ran on Floor’s synthetic data, and says nothing about yours.
        </p>
      )}
      <div dangerouslySetInnerHTML={{ __html: result.html[0] }} />
      <ul class="downloads" aria-label="Downloads">
        {links.slice(0, 2)}
      </ul>
      <div dangerouslySetInnerHTML={{ __html: result.html[1] }} onClick={follow} />
      <details class="takeaway">
        <summary>Each file, and the command that gives this result</summary>
        <ul class="downloads">{links.slice(2)}</ul>
        <Command text={result.command} />
        <p class="help">
          <a href={HOW_TO_INSTALL}>Get the floor command</a>
        </p>
      </details>
      {result.isGood && (
        <p class="help">
          <a href={WHAT_A_PASS_IS_NOT}>What a pass does not mean</a>
        </p>
      )}
    </section>
  );
}
