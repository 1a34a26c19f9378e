import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { scratch } from '../../testing/cli.js';
import { blocksOf } from '../src/markdown.js';
import { LIBRARIES, type Package, PUBLISHED, ROOT, tarballOf, withDependencies } from '../src/workspace.js';
import { run } from './shell.js';

const named = (name: string) => PUBLISHED.find((each) => each.name === `@floor/${name}`);
const installedIn = (project: string, scope = '') =>
  readdirSync(join(project, 'node_modules', scope)).filter((name) => !name.startsWith('.'));

async function projectWith(...specs: string[]) {
  const project = scratch({ 'package.json': '{ "private": true, "type": "module" }' });
  await run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...specs);
  return project;
}

async function certifiesAnExample(project: string) {
  const floor = (line: string) => run(project, join(project, 'node_modules/.bin/floor'), ...line.split(' '));
  await floor('demo --out . --html demo.html');
  const source = 'examples/certify/claims.jsonl';
  expect(JSON.parse(await floor(`certify ${source} --out out --jobs 2 --json`)).status).toBe('CERTIFIED');
}

/** Imports every entry point, in Node and in TypeScript, and runs the example of each README. */
async function use(project: string, libraries: readonly Package[]) {
  const imports = libraries
    .flatMap(({ name, exports }) => Object.keys(exports).map((subpath) => posix.join(name, subpath)))
    .map((specifier, i) => `export * as entry${i} from '${specifier}';\n`);
  for (const file of ['all.js', 'all.ts']) writeFileSync(join(project, file), imports.join(''));
  await run(project, 'node', 'all.js');
  const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2023'];
  await run(project, join(ROOT, 'node_modules/.bin/tsc'), ...flags, 'all.ts');

  for (const { name } of libraries) {
    const [example] = blocksOf(readFileSync(join(project, 'node_modules', name, 'README.md'), 'utf8'), 'js');
    writeFileSync(join(project, 'example.js'), example);
    expect(await run(project, 'node', 'example.js')).not.toBe('');
  }
}

it("the CLI's tarball installs alone, with its notices, and certifies an example", async () => {
  const project = await projectWith(tarballOf(named('cli')));
  expect([...installedIn(project), ...installedIn(project, '@floor')]).toEqual(['@floor', 'cli']);
  const notices = readFileSync(join(project, 'node_modules/@floor/cli/dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
  for (const name of ['commander', 'zod', 'seedrandom', '@observablehq/plot'])
    expect(notices).toMatch(new RegExp(`^${name} \\d`, 'm'));
  await certifiesAnExample(project);
});

it('the last commit installs from a git URL, and certifies an example', async () => {
  const commit = (await run(ROOT, 'git', 'rev-parse', 'HEAD')).trim();
  await certifiesAnExample(await projectWith(`git+${pathToFileURL(ROOT)}#${commit}`));
});

it.each([
  ['certify', ['certify', 'core', 'probes', 'stats']],
  ['lift', ['core', 'lift', 'results', 'stats']],
  ['judge-metrics', ['core', 'judge-metrics', 'results', 'stats']],
  ['drift', ['core', 'drift', 'results', 'stats']],
])('%s works with only what it depends on', async (name, expected) => {
  const project = await projectWith(...withDependencies(named(name)).map(tarballOf));
  expect(installedIn(project, '@floor')).toEqual(expected);
  expect(installedIn(project).filter((other) => /parquet|observablehq/.test(other))).toEqual([]);
  await use(project, [named(name)]);
});

it('the libraries install together', async () => {
  await use(await projectWith(...LIBRARIES.map(tarballOf)), LIBRARIES);
});
