import type { JSX } from 'preact';
import type { Form } from '../forms/form.js';
import { Facts } from '../parts.js';

const TABLES = ['Tables', 'CSV, TSV, JSON, JSON Lines, Parquet, Arrow or xlsx, gzipped or not.'] as const;

/** What stands in for the rows and the result until there is a file. */
export function Welcome({ form, onExample }: { form: Form; onExample?: () => void }): JSX.Element {
  return (
    <section class="welcome">
      <h2>What it reads</h2>
      <Facts facts={[...form.accepts, TABLES]} />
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
