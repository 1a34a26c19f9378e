import { gzipSync } from 'node:zlib';
import { toNumber, toText, valueAt } from '@floor/core';
import { describe, expect, it } from 'vitest';
import { writeRows } from '../src/index.js';
import { codesOf, fixture, read, refusal, rowsOf } from './files.js';

describe('the same rows, as pandas saves them', () => {
  const codecs = ['snappy', 'zstd', 'gzip', 'brotli', 'lz4'].map((codec) => `${codec}.parquet`);

  it.each(['csv', 'tsv', 'jsonl', 'openpyxl.xlsx', 'xlsxwriter.xlsx', ...codecs])(
    'in quiz.%s',
    async (ending) => {
      for (const bytes of [fixture(`quiz.${ending}`), gzipSync(fixture(`quiz.${ending}`))]) {
        const table = await read(bytes);
        expect(table).toMatchObject({
          format: ending.split('.').at(-1),
          columns: ['id', 'text', 'score', 'label'],
          warnings: [],
        });
        expect(
          table.rows.map(({ id, text, score, label }) => [id, text, toNumber(score), toText(label)]),
        ).toEqual([
          ['007', ' Café, "crème" & <b>\nnext; line ', 0.5, '1'],
          ['q2', 'None', -0.25, '0'],
          ['q3', '不是 🙂', undefined, '1'],
        ]);
      }
    },
  );

  it.each(['quiz.snappy.parquet', 'quiz.openpyxl.xlsx'])('but not from half of %s', async (name) => {
    expect((await refusal(fixture(name).subarray(0, 600))).code).toBe('damaged_file');
  });
});

describe('Parquet', () => {
  it('gives nested values, exact integers and times as text', async () => {
    const table = await read(fixture('types.parquet'));
    const column = (path: string) => table.rows.map((row) => valueAt(row, path));
    expect(column('id')).toEqual([2n ** 63n - 1n, 7]);
    expect(column('choices.text')).toEqual([['a', 'b'], []]);
    expect(column('turns')).toEqual([[{ role: 'user', n: 1, p: 2 }], null]);
    expect(column('__proto__')).toEqual([true, false]);
    expect(column('naive')).toEqual(['2024-03-05T12:00:00.123456', null]);
    expect(column('zoned')).toEqual(['2024-03-05T12:00:00.000000001Z', '1969-12-31T23:59:59.999999999Z']);
    expect(column('day')).toEqual(['2024-03-05', null]);
    expect(column('bytes')).toEqual(['text', 'iVBORw==']);
    expect(codesOf(table)).toEqual(['decimals_rounded']);
  });

  it('is written back as JSON Lines, with floats still floats', async () => {
    const { extension, content } = writeRows(await read(fixture('types.parquet')), [0]);
    expect(extension).toBe('jsonl');
    expect(content).toContain(
      '{"id": 9223372036854775807, "choices": {"text": ["a", "b"], "weight": [1.0, 0.5]}, "turns": [{"role": "user", "n": 1, "p": 2.0}], "2024": 1.0, "__proto__": true,',
    );
  });

  it('is not a CSV file that starts with its letters', async () => {
    expect(await rowsOf('PAR1,PAR2\n3,4\n')).toEqual([{ PAR1: '3', PAR2: '4' }]);
  });
});

describe('xlsx', () => {
  it('reads the first visible sheet of a formatted workbook', async () => {
    const table = await read(fixture('report.xlsx'));
    expect(table.rows).toEqual([
      { text: 'very bold', when: '2024-03-05T12:00:00', sum: 2, ok: true, share: 0.25 },
      { text: '=SUM(A1)\r\n_x0041_', when: '2024-03-05', sum: '#N/A', ok: null, share: null },
    ]);
    expect(codesOf(table)).toEqual(['sheets_skipped', 'formula_as_text', 'title_skipped']);
  });

  it('keeps text that a library stored as a formula', async () => {
    expect(await rowsOf(fixture('formula.xlsx'))).toEqual([{ text: '=1+1', label: 1 }]);
  });

  it('numbers the columns if there is no header', async () => {
    expect((await rowsOf(fixture('formula.xlsx'), { header: false }))[0]).toEqual({ 1: 'text', 2: 'label' });
  });
});
