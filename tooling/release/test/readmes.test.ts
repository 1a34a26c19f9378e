import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { blocksOf } from '../src/markdown.js';
import { LIBRARIES, PUBLISHED, ROOT } from '../src/workspace.js';

const read = (...path: string[]) => readFileSync(join(ROOT, ...path), 'utf8');

it.each(LIBRARIES)("the example in $name's README runs", ({ name, folder }) => {
  const [example] = blocksOf(read(folder, 'README.md'), 'js');
  expect(example).toContain(`from '${name}`);
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--conditions=@floor/source', '--import=tsx', '--input-type=module'],
    { cwd: join(ROOT, folder), input: example, encoding: 'utf8' },
  );
  expect(status, stderr).toBe(0);
  expect(stdout).not.toBe('');
});

it.each(PUBLISHED)("$name has the repository's licence", ({ folder }) => {
  expect(read(folder, 'LICENSE')).toBe(read('LICENSE'));
});
