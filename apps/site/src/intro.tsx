import type { JSX } from 'preact';
import type { Form } from './forms/form.js';

/** The head of a job's page. */
export function Intro({ form: { name, question, summary, guide } }: { form: Form }): JSX.Element {
  return (
    <header class="intro">
      <p class="eyebrow">floor {name}</p>
      <h1>{question}</h1>
      <p class="lede">
        {summary} <a href={guide}>Read the guide</a>.
      </p>
    </header>
  );
}
