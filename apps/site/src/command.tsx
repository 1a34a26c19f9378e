import type { JSX } from 'preact';

// Each is set apart, so that a line never breaks at its dashes.
const FLAG = /(?<= )(--[a-z-]+)/;

/** A command line with a button that copies it. The button is wired up in enhance/copy.ts. */
export function Command({ text }: { text: string }): JSX.Element {
  return (
    <div class="command">
      <code>{text.split(FLAG).map((part, at) => (at % 2 === 1 ? <span>{part}</span> : part))}</code>
      <button type="button" data-copy aria-live="polite">
        Copy
      </button>
    </div>
  );
}
