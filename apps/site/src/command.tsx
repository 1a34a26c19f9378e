import type { JSX } from 'preact';

/** A command line with a button that copies it. The button is wired up in enhance/copy.ts. */
export function Command({ text }: { text: string }): JSX.Element {
  return (
    <div class="command">
      <code>{text}</code>
      <button type="button" data-copy aria-live="polite">
        Copy
      </button>
    </div>
  );
}
