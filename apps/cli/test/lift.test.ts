import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { floor, scratch } from '../../../tooling/testing/cli.js';
import { dataPath, describeWithData } from '../../../tooling/testing/shared-data.js';

const EXAMPLE = 'examples/lift/support-agent.runs.jsonl';

it('exits 0 only if every candidate clears the bar', () => {
  expect(floor(['lift', EXAMPLE]).status).toBe(0);
  const { status, json } = floor(['lift', EXAMPLE, '--bar', '0.1', '--json']);
  expect([status, ...json().solvers.map(({ meetsBar }) => meetsBar)]).toEqual([1, true, false]);
});

it('does not call a candidate above the floor and then count none as above it', () => {
  const rows = Array.from({ length: 60 }, (_, i) => `${i},a,1,\n${i},b,1,\n${i},floor:noop,0,2025-01-01`);
  const cwd = scratch({ 'log.csv': ['task_id,solver,score,timestamp', ...rows].join('\n') });
  expect(floor(['lift', 'log.csv'], { cwd }).stdout.replace(/\s+/g, ' ')).toMatch(
    /above the floor\. It gets no number.* shown to have a lift above 0: 0 of 2/,
  );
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
