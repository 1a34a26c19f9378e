import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { describe, expect, it } from 'vitest';
import { floor } from '../../testing/cli.js';
import { dataJson, dataPath, describeWithData } from '../../testing/shared-data.js';
import { CATALOGUE, certificatePath, CERTIFICATES, readEntries, RUNS, SPLIT_RUNS } from '../src/entries.js';
import { STATUS_PAGE, withTable } from '../src/status-page.js';

const entries = readEntries();

describe('the committed certificates', () => {
  it('are what docs/status.md shows', async () => {
    const page = readFileSync(STATUS_PAGE, 'utf8');
    expect(await withTable(page, entries)).toBe(page);
    expect(await withTable(page, entries.slice(2))).not.toBe(page);
  });

  it('are those of the catalogue, and no others', () => {
    expect(readdirSync(CERTIFICATES).sort()).toEqual(
      [...RUNS, ...SPLIT_RUNS].map(({ id }) => `${id}.json`).sort(),
    );
  });

  it.each(entries)('$id has the catalogue’s files and mapping, and no setting of its own', (entry) => {
    const { set, protocol, certificate } = entry;
    expect(certificate.inputs.map(({ sha256 }) => sha256)).toEqual(
      [set.sha256, set.labels?.sha256].filter(Boolean),
    );
    expect(certificate.options).toMatchObject({ ...set.mapping, protocol });
    const settings = Object.keys(certificate.options).filter(
      (key) => !/Key$|^(answerBase|positiveLabel)$/.test(key),
    );
    expect(settings.sort()).toEqual(['name', 'protocol']);
  });
});

describeWithData('the catalogue', () => {
  it('lists every public set', () => {
    const files = ['benchmarks', 'floor-v1'].flatMap((folder) => readdirSync(dataPath(folder)));
    const listed = CATALOGUE.flatMap(({ path, labels }) => [basename(path), labels?.file ?? []].flat());
    expect([...listed, 'published.json'].sort()).toEqual(files.sort());
  });

  it('agrees under v1 with each published certificate', () => {
    for (const published of Object.values(dataJson('floor-v1/published.json'))) {
      const { set, certificate } = entries.find(
        ({ set, protocol }) => protocol === 'v1' && set.path === `floor-v1/${published.file}`,
      );
      expect([set.mapping.stratumKey ?? null, certificate.status, certificate.split.sha256]).toEqual([
        published.flags.stratum_key,
        published.status,
        published.kept.sha256,
      ]);
    }
  });

  // A change to a protocol makes all of them stale, so three small ones stand for the rest.
  it.each(['llmbar-natural.propensity', 'truth-is-universal-facts.propensity', 'llmbar-natural.v1'])(
    'still replays %s',
    (id) => {
      const entry = entries.find((each) => each.id === id);
      const source = dataPath(entry.set.path);
      expect(floor(['verify', certificatePath(entry), '--source', source, '--json']).json()).toMatchObject({
        verdict: 'VERIFIED',
        differences: [],
      });
    },
  );
});
