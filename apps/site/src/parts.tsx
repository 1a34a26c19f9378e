// What both the ready-made pages and the workbench are built from.

import type { ComponentChildren, JSX } from 'preact';
import type { Form } from './forms/form.js';

/** The head of a job's page. */
export const Intro = ({ form: { name, question, summary, guide } }: { form: Form }): JSX.Element => (
  <header class="intro">
    <p class="eyebrow">floor {name}</p>
    <h1>{question}</h1>
    <p class="lede">
      {summary} <a href={guide}>Read the guide</a>.
    </p>
  </header>
);

// Each is set apart, so that a line never breaks at its dashes.
const FLAG = /(?<= )(--[a-z-]+)/;

/** A command line with a button that copies it. The button is wired up in enhance/copy.ts. */
export const Command = ({ text }: { text: string }): JSX.Element => (
  <div class="command">
    <code>{text.split(FLAG).map((part, at) => (at % 2 === 1 ? <span>{part}</span> : part))}</code>
    <button type="button" data-copy aria-live="polite">
      Copy
    </button>
  </div>
);

export type Fact = readonly [term: string, value: ComponentChildren];

export const Facts = ({ facts, label }: { facts: readonly Fact[]; label?: string }): JSX.Element => (
  <dl class="facts" aria-label={label}>
    {facts.map(([term, value]) => [<dt>{term}</dt>, <dd>{value}</dd>])}
  </dl>
);

type TableProps = Record<'head' | 'children', ComponentChildren> & { label: string; kind?: string };

/** A table that scrolls sideways, by keyboard too, where it is wider than the page. */
export const Table = ({ label, kind, head, children }: TableProps): JSX.Element => (
  <div class="scroll" role="group" tabIndex={0} aria-label={label}>
    <table class={kind}>
      <thead>
        <tr>{head}</tr>
      </thead>
      {children}
    </table>
  </div>
);
