import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratch } from '../../testing/cli.js';
import { PACKAGES, ROOT } from '../src/workspace.js';
import { run } from './shell.js';

it.each(['patch', 'minor'])(
  'a %s change to drift bumps it and what depends on it, and no other',
  async (bump) => {
    const copy = scratch();
    const manifests = PACKAGES.map(({ folder }) => `${folder}/package.json`);
    for (const path of [
      'package.json',
      'pnpm-workspace.yaml',
      '.changeset/config.json',
      '.changeset/changelog.cjs',
      ...manifests,
    ])
      cpSync(join(ROOT, path), join(copy, path));
    symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
    writeFileSync(join(copy, '.changeset/trial.md'), `---\n'@floor/drift': ${bump}\n---\n\nA trial.\n`);
    await run(copy, 'git', 'init');

    await run(copy, join(ROOT, 'node_modules/.bin/changeset'), 'version');

    const versionOf = (folder) =>
      JSON.parse(readFileSync(join(copy, folder, 'package.json'), 'utf8')).version;
    const bumped = PACKAGES.filter(({ folder, version }) => versionOf(folder) !== version);
    expect(bumped.map(({ name }) => name).sort()).toEqual([
      '@floor/cli',
      '@floor/drift',
      '@floor/pipeline',
      '@floor/report',
    ]);
  },
);
