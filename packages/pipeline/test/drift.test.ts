import { readFileSync } from 'node:fs';
import { writeCsv } from '@floor/io';
import { renderHtml, renderText } from '@floor/report';
import { beforeAll, describe, expect, it } from 'vitest';
import { runDrift } from '../src/drift/index.js';

const file = (name, content) => ({ name, bytes: new TextEncoder().encode(content) });
const jsonLines = (rows) => file('rows.jsonl', rows.map((row) => JSON.stringify(row)).join('\n'));
const csv = (rows) => file('rows.csv', writeCsv(Object.keys(rows[0]), rows));
const ROWS = readFileSync(new URL('../../../examples/drift/answers.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

let outcome;
let release;
beforeAll(async () => {
  outcome = await runDrift(jsonLines(ROWS), { seed: 3 });
  release = outcome.files.map(({ name, content }) => file(`release/${name}`, content));
});

describe('the example', () => {
  it('has drift in the three cells that were changed', () => {
    const confirmed = outcome.result.perCell.filter(
      ({ confirmation }) => confirmation.status === 'confirmed',
    );
    expect(confirmed.map(({ questionId, engine }) => `${questionId} ${engine}`)).toEqual([
      'backups synthetic-b',
      'passwords synthetic-b',
      'photos synthetic-b',
    ]);
    expect([outcome.result.verdict, outcome.good]).toEqual(['DRIFT', false]);
  });

  it('gives the same result from CSV', async () => {
    expect((await runDrift(csv(ROWS), { seed: 3 })).result).toEqual(outcome.result);
  });

  it('is strict JSON', () => expect(JSON.parse(JSON.stringify(outcome.result))).toEqual(outcome.result));

  it('reads a stopword file', async () => {
    const { result } = await runDrift(jsonLines(ROWS), {
      stopwords: file('stop.txt', '# brands\r\nNimbus\r\ncloud\r\n'),
    });
    expect(result.settings.stopwords?.words).toBe(2);
    expect(outcome.result.changes.words.came.map(({ name }) => name)).toContain('nimbus');
    expect(result.changes?.words.came.map(({ name }) => name)).not.toContain('nimbus');
  });

  it("takes a sheet's empty cell for a missing answer, and JSON's empty text for an answer", async () => {
    const rows = [{ ...ROWS[0], text: '' }, ...ROWS.slice(1)];
    expect((await runDrift(csv(rows))).result.leftOut?.missingAnswers).toBe(1);
    expect((await runDrift(jsonLines(rows))).result.warnings).toMatchObject([{ code: 'wordless_answers' }]);
  });
});

describe('a release', () => {
  const counts = ({ cells, cellsWithFloor, moved }) => [cells, cellsWithFloor, moved];
  const blocks = ({ bands }) => bands.map((band) => ({ ...band, expectedMoved: null }));

  it('reads back to the same counts, bands, gap figures and tables', async () => {
    const { result, files } = await runDrift(release);
    expect(result).toMatchObject({ verdict: 'DRIFT', p: null, settings: { seed: 3 }, warnings: [] });
    expect(counts(result)).toEqual(counts(outcome.result));
    expect(counts(result.domains)).toEqual(counts(outcome.result.domains));
    expect(result.sensitivity.engines.map(counts)).toEqual(outcome.result.sensitivity.engines.map(counts));
    expect([result.bands, result.bandTies]).toEqual([blocks(outcome.result), outcome.result.bandTies]);
    expect(result.gap).toEqual(outcome.result.gap);
    expect(files.slice(0, 2)).toEqual(outcome.files.slice(0, 2));
  });

  it('reads either table alone', async () => {
    expect((await runDrift(release[0])).result).toMatchObject({ moved: outcome.result.moved, gap: null });
    expect((await runDrift(release[1], { seed: 3 })).result).toMatchObject({
      moved: null,
      gap: outcome.result.gap,
    });
  });

  it('reads back without dates, when its gap-pairs file has no rows', async () => {
    const { files } = await runDrift(jsonLines(ROWS.map((row) => ({ ...row, timestamp: undefined }))));
    const { result } = await runDrift(files.map(({ name, content }) => file(name, content)));
    expect(result).toMatchObject({ cells: 16, gap: null });
  });

  it('keeps a name that looks like a formula as text, and restores it', async () => {
    const { files } = await runDrift(
      jsonLines(ROWS.map((row) => ({ ...row, question_id: `=${row.question_id}` }))),
    );
    expect(files[0].content).toContain("\n'=backups,");
    expect((await runDrift(file('cells.csv', files[0].content))).result.perCell[0].questionId).toBe(
      '=backups',
    );
  });

  it('refuses an edited table, a newer summary, a mix with observations and a choice of waves', async () => {
    const edited = file('release/cells.csv', outcome.files[0].content.replace(',1\n', ',0\n'));
    await expect(runDrift([edited, ...release.slice(1)])).rejects.toMatchObject({
      code: 'checksum_mismatch',
    });
    const newer = file('summary.json', '{"format": "floor-drift/2"}');
    await expect(runDrift([release[0], newer])).rejects.toMatchObject({ code: 'bad_summary' });
    await expect(runDrift([release[0], jsonLines(ROWS)])).rejects.toMatchObject({ code: 'mixed_inputs' });
    await expect(runDrift(release, { early: 'week-1' })).rejects.toMatchObject({ code: 'bad_flag' });
  });
});

describe('the report', () => {
  it('never gives the count without chance, and always states its limits', async () => {
    for (const { report } of [outcome, await runDrift(release)]) {
      expect(renderText(report, { color: false, width: 500, verbose: true })).toMatch(
        /\d+ of 16 cells moved, where .* by chance.*wording, not meaning.*account, settings/s,
      );
    }
  });

  it('draws four plots, marks changed words and keeps markup as text', async () => {
    const rows = ROWS.map((row) => ({
      ...row,
      question_id: `<i>${row.question_id}`,
      text: `<script>${row.text}`,
    }));
    const html = await renderHtml((await runDrift(jsonLines(rows))).report);
    expect(html.match(/<svg[^>]*floor-plot/g)).toHaveLength(4);
    expect(html).toMatch(/<(ins|mark)[^>]*>Nimbus</);
    expect(html).not.toMatch(/<script>|<i>/);
  }, 60_000);
});

it('refuses a copy of a file whose draws have no numbers, since copied draws would raise the floor', async () => {
  const files = [jsonLines(ROWS), { ...jsonLines(ROWS), name: 'copy.jsonl' }];
  await expect(runDrift(files, { drawKey: 'none' })).rejects.toThrow(
    /copy.jsonl: It is a copy of rows.jsonl/,
  );
  expect((await runDrift(files)).result.leftOut.duplicates).toBe(ROWS.length);
});
