import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { floor } from '../../testing/cli.js';
import { dataPath, describeWithData } from '../../testing/shared-data.js';
import { certificatePath, readSplitEntries } from '../src/entries.js';
import { STATUS_PAGE, withSplitTable } from '../src/status-page.js';

const entries = readSplitEntries();

it('docs/status.md shows the certificates of the splits', async () => {
  const page = readFileSync(STATUS_PAGE, 'utf8');
  expect(await withSplitTable(page, entries)).toBe(page);
  expect(await withSplitTable(page, entries.slice(1))).not.toBe(page);
});

it.each(entries)(
  '$id has the catalogue’s files, and no seed or tolerance of its own',
  ({ set, certificate }) => {
    expect(certificate.inputs.map(({ sha256 }) => sha256)).toEqual([set.sha256, set.train.sha256]);
    const settings = Object.keys(certificate.options).filter(
      (key) => !/Key$|^(answerBase|positiveLabel)$/.test(key),
    );
    expect(settings.sort()).toEqual(['name', 'protocol']);
  },
);

describeWithData('the certificates of the splits', () => {
  it.each([
    ['arct', '1'],
    ['snli', '2'],
  ])('replay for splits/%s, with --jobs %s', (name, jobs) => {
    const entry = entries.find(({ set }) => set.name === `splits/${name}`);
    const [source, train] = [entry.set.path, `splits/${name}/${entry.set.train.file}`].map((path) =>
      dataPath(path),
    );
    const args = [
      'verify',
      certificatePath(entry),
      '--source',
      source,
      '--with',
      train,
      '--jobs',
      jobs,
      '--json',
    ];
    expect(floor(args).json()).toMatchObject({ verdict: 'VERIFIED', differences: [] });
  });
});
