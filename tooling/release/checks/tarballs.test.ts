import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { expect, it } from 'vitest';
import { LIBRARIES, PUBLISHED, ROOT, tarballOf } from '../src/workspace.js';
import { run } from './shell.js';

const ATTW = join(ROOT, 'tooling/release/node_modules/.bin/attw');

it.each(PUBLISHED)('$name passes publint', async (each) => {
  const tarball = new Uint8Array(readFileSync(tarballOf(each))).buffer;
  const { messages, pkg } = await publint({ pack: { tarball }, level: 'warning' });
  expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
  expect(JSON.stringify(pkg)).not.toMatch(/workspace:|\.\/src\//);
});

it.each(PUBLISHED)('$name ships its build, a README and the licence, and no more', async (each) => {
  const paths = (await run(ROOT, 'tar', '-tzf', tarballOf(each))).trim().split('\n');
  const top = new Set(paths.map((path) => path.split('/')[1]));
  top.delete('CHANGELOG.md');
  expect([...top].sort()).toEqual(['LICENSE', 'README.md', 'dist', 'package.json']);
});

it.each(LIBRARIES)('$name passes attw', async (each) => {
  const printed = await run(ROOT, ATTW, tarballOf(each), '--profile=esm-only', '--no-definitely-typed');
  // It also exits with 0 for a package that has no types at all.
  expect(printed).not.toContain('does not contain types');
});
