import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { floor } from '../../../tooling/testing/cli.js';
import { dataPath, describeWithData } from '../../../tooling/testing/shared-data.js';

const EXAMPLE = 'examples/lift/support-agent.runs.jsonl';

it('exits 0 only if every candidate clears the bar', () => {
  expect(floor(['lift', EXAMPLE]).status).toBe(0);
  const { status, json } = floor(['lift', EXAMPLE, '--bar', '0.1', '--json']);
  expect([status, ...json().solvers.map(({ meetsBar }) => meetsBar)]).toEqual([1, true, false]);
});

describeWithData('floor lift on a samples file of lm-eval', () => {
  it('finds the results file beside it', () => {
    const folder = dataPath('logs/lm-eval/math-truncated');
    const samples = join(
      folder,
      readdirSync(folder).find((name) => name.startsWith('samples_')),
    );
    expect(floor(['lift', samples, '--json']).json().warnings[0].message).toContain('10 of the 5,000');
  });
});
