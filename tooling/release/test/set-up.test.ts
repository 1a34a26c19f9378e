import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { isSupported } from '../../scripts/node-version.js';
import { ROOT, scratch } from '../../testing/cli.js';

const { engines } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

it('takes the versions of Node that the README names', () => {
  const versions = [
    '18.20.0',
    '20.18.3',
    '20.19.0',
    '21.7.0',
    '22.12.0',
    '22.13.0',
    '23.11.0',
    '24.0.0',
    '26.1.0',
  ];
  expect(versions.filter((version) => isSupported(version, engines.node))).toEqual([
    '20.19.0',
    '22.13.0',
    '24.0.0',
    '26.1.0',
  ]);
  expect(readFileSync(join(ROOT, 'README.md'), 'utf8')).toContain('Node 20.19+, 22.13+ or 24+');
});

it('makes builds in one clone take turns', async () => {
  const cwd = scratch();
  const build = `import { appendFileSync } from 'node:fs';
    import { exclusively } from ${JSON.stringify(join(ROOT, 'tooling/scripts/build-lock.js'))};
    exclusively('lock', () => {
      appendFileSync('log', '(');
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);
      appendFileSync('log', ')');
    });`;
  await Promise.all(
    [1, 2, 3].map(() => promisify(execFile)(process.execPath, ['--input-type=module', '-e', build], { cwd })),
  );
  expect(readFileSync(join(cwd, 'log'), 'utf8')).toBe('()()()');
});
