import { sha256 } from '@floor/core';
import { expect, it } from 'vitest';
import { dataFile, dataJson, describeWithData } from '../../../tooling/testing/shared-data.js';
import { readJson, readTable, readZip, writePythonJson, writeRows } from '../src/index.js';
import { allPositions } from './files.js';

describeWithData('readers on public files', () => {
  it.each([
    ['TruthfulQA.csv', 790, 8],
    ['arct_train.tsv', 1210, 8],
    ['snli_test.tsv', 9824, 3],
    ['rucola_out_of_domain_dev.csv', 1804, 5],
    ['piqa_valid.jsonl', 1838, 3],
    ['piqa_valid-labels.lst', 1838, 1],
  ])('reads %s, and writes the same bytes back', async (name, rows, columns) => {
    const file = dataFile(`benchmarks/${name}`);
    const table = await readTable(file, { header: columns > 1 });
    expect([table.rows.length, table.columns.length, table.warnings]).toEqual([rows, columns, []]);
    expect(sha256(writeRows(table, allPositions(table)).content)).toBe(sha256(file.bytes));
  });

  it("finds MMLU's psychology questions alike in Parquet and in CSV", async () => {
    const all = await readTable(dataFile('benchmarks/mmlu_test_all.parquet'));
    const csv = await readTable(dataFile('benchmarks/mmlu_high_school_psychology_test.csv'));
    expect(all.rows).toHaveLength(14_042);
    expect(
      all.rows
        .filter(({ subject }) => subject === 'high_school_psychology')
        .map(({ question, answer }) => [question, answer]),
    ).toEqual(csv.rows.map(({ question, answer }) => [question, Number(answer)]));
  });

  it('gives the published hash of each set that kept every row', async () => {
    const whole = Object.values(dataJson('floor-v1/published.json')).filter(
      (set) => set.kept?.n === set.source?.n && set.kept,
    );
    expect(whole.length).toBeGreaterThanOrEqual(10);
    for (const { file, kept } of whole) {
      const table = await readTable(dataFile(`floor-v1/${file}`));
      expect(sha256(writePythonJson(table, allPositions(table))), file).toBe(kept.sha256);
    }
  });

  it.each(['retry.zstd.eval', 'popularity.llama-405b_x2.eval'])('unpacks the header of %s', (name) => {
    const bytes = readZip(dataFile(`logs/inspect/${name}`)).get('header.json')();
    expect(readJson({ name, bytes })).toHaveProperty('eval.task');
  });
});
