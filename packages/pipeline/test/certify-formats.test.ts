import { readFileSync } from 'node:fs';
import { readTable } from '@floor/io';
import { describe, expect, it } from 'vitest';
import { commandLine } from '../src/index.js';
import { runAudit, runCertify } from '../src/certify/index.js';

const fileAt = (path) => ({
  name: path.split('/').at(-1),
  bytes: readFileSync(new URL(path, import.meta.url)),
});
const fileOf = (name, text) => ({ name, bytes: new TextEncoder().encode(text) });
const written = ({ files }, name) => files.find((file) => file.name === name).content;

describe('one benchmark in several formats', () => {
  it('gives the same figures as CSV, xlsx, JSON Lines and Parquet', async () => {
    const figures = [];
    for (const name of ['choice.csv', 'choice.xlsx', 'choice.jsonl', 'choice.parquet']) {
      const { verdict, probes, blind, cues } = (
        await runAudit({ source: fileAt(`benchmark-shapes/${name}`) }, { nPerm: 1 })
      ).result;
      figures.push({ verdict, probes, blind, cues });
    }
    for (const each of figures) expect(each).toEqual(figures[0]);
  });

  it("writes the kept rows back in the input's format, with ids, other columns and labels file intact", async () => {
    const lines = Array.from({ length: 30 }, (_, i) => `00${i};"text; ${i}";=note`);
    const source = fileOf('set.csv', ['key;text;note', ...lines].join('\r\n'));
    const labels = fileOf('labels.lst', lines.map((_, i) => `${i % 2}\n`).join(''));
    const outcome = await runCertify(
      { source, labels },
      { idKey: 'key', sample: 10, nPerm: 1, issuedAt: '' },
    );
    const kept = outcome.result.split.rows;
    const { rows } = await readTable(fileOf('certified.csv', written(outcome, 'certified.csv')));
    expect(rows).toEqual(kept.map((i) => ({ key: `00${i}`, text: `text; ${i}`, note: '=note' })));
    expect(written(outcome, 'certified.csv')).toMatch(/^key;text;note\r\n/);
    expect(written(outcome, 'kept-ids.txt')).toBe(kept.map((i) => `00${i}\n`).join(''));
    expect(written(outcome, 'certified-labels.csv')).toBe(kept.map((i) => `${i % 2}\n`).join(''));
  });
});

describe('commandLine', () => {
  it("quotes users' text, and leaves out switches that are at their default", () => {
    const line = commandLine(['audit', '-a b.csv'], {
      textKey: ["it's", '$(x)'],
      header: false,
      filter: true,
      shuffled: false,
      seed: 0,
    });
    expect(line).toBe(
      `floor audit './-a b.csv' --text-key 'it'\\''s' --text-key '$(x)' --no-header --seed 0`,
    );
  });
});
