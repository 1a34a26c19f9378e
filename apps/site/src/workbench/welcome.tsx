import type { JSX } from 'preact';
import type { Form } from '../forms/form.js';

/** What stands in for the rows and the result until there is a file. */
export function Welcome({ form, onExample }: { form: Form; onExample?: () => void }): JSX.Element {
  return (
    <section class="welcome">
      <h2>What it reads</h2>
      <dl class="facts">
        {form.accepts.map(([kind, description]) => (
          <>
            <dt>{kind}</dt>
            <dd>{description}</dd>
          </>
        ))}
        <dt>Tables</dt>
        <dd>CSV, TSV, JSON, JSON Lines, Parquet, Arrow or xlsx, gzipped or not.</dd>
      </dl>
      {onExample && (
        <p>
          <button type="button" class="button" onClick={onExample}>
            Run the example
          </button>{' '}
          <small>Its data is synthetic.</small>
        </p>
      )}
    </section>
  );
}
