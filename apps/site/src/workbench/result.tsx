import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { Command } from '../command.js';
import type { Result as JobResult } from '../workers/messages.js';
import { sizeOf } from './file-drop.js';

export function Result({ result, command }: { result: JobResult; command: string }): JSX.Element {
  const region = useRef<HTMLElement>(null);
  const urls = useMemo(() => result.downloads.map(({ blob }) => URL.createObjectURL(blob)), [result]);
  useEffect(() => {
    region.current?.focus({ preventScroll: true });
    region.current?.parentElement?.scrollIntoView({ block: 'start' });
    return () => urls.forEach((url) => URL.revokeObjectURL(url));
  }, [urls]);

  return (
    <section class="result" ref={region} tabIndex={-1} aria-label={`Result: ${result.verdict}`}>
      <div class="takeaway">
        <ul class="downloads" aria-label="Downloads">
          {result.downloads.map(({ name, blob }, at) => (
            <li>
              <a href={urls[at]} download={name}>
                {name} <small>{sizeOf(blob)}</small>
              </a>
            </li>
          ))}
        </ul>
        <Command text={command} />
      </div>
      <div dangerouslySetInnerHTML={{ __html: result.html }} />
    </section>
  );
}
