import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { floor, scratch } from '../../../tooling/testing/cli.js';

it('works from any folder, and writes nothing unasked', () => {
  const cwd = scratch();
  const { status, stdout } = floor(['demo'], { cwd });
  expect(status).toBe(0);
  expect(stdout).toMatch(/LEAKS[^]*ABOVE THE FLOOR[^]*MEASURED[^]*DRIFT/);
  expect(readdirSync(cwd)).toEqual([]);
});

it('shows the commands that give its results, on the files that --out writes', () => {
  const cwd = scratch();
  const results = floor(['demo', '--out', '.', '--markdown', 'demo.md', '--json'], { cwd }).json();
  const shown = readFileSync(join(cwd, 'demo.md'), 'utf8').match(/(?<=^floor )\w+ examples.*/gm);
  expect(shown).toHaveLength(4);
  for (const args of shown.map((line) => line.split(' ')))
    expect(floor([...args, '--json'], { cwd }).json()).toEqual(results[args[0]]);
});
