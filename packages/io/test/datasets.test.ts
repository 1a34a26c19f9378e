import { tableFromArrays, tableToIPC } from '@uwdata/flechette';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LIMITS, readText, writeTable } from '../src/index.js';
import { allPositions, codesOf, fileOf, fixture, read, refusal, rowsOf } from './files.js';

const skipMedia = { skipMedia: true };

describe('files that the datasets library writes', () => {
  const rest = [
    { text: 'down', label: 0, choices: { text: [], rank: [] }, when: '2024-03-05T12:00:00.123456' },
    { text: 'left', label: -1, choices: null, when: null },
  ];

  it.each(['parquet', 'arrow'])(
    '%s gives its class names, and its rows without their pictures',
    async (format) => {
      const table = await read(fixture(`pictures.${format}`), skipMedia);
      expect(table).toMatchObject({ format, classNames: { label: ['no', 'yes'] } });
      expect(table.rows.slice(-2)).toEqual(rest);
      expect(table.warnings).toMatchObject([
        { code: 'media_skipped', message: expect.stringContaining('"image", "sound"') },
      ]);
    },
  );

  it.each(['parquet', 'arrow'])(
    '%s is written back with its pictures, types and class names',
    async (format) => {
      const table = await read(fixture(`pictures.${format}`), skipMedia);
      const last = table.rows.length - 1;
      const choices = { text: ['b', 'a'], rank: [2, 1] };
      const { extension, content } = await writeTable(
        table,
        [last, last - 1],
        new Map([[last, { label: 1, choices }]]),
      );
      const again = await read(content);
      expect([extension, again.classNames]).toEqual([format, table.classNames]);
      expect(again.rows).toEqual([
        {
          ...rest[1],
          label: 1,
          choices,
          image: { bytes: btoa('\x89PNG\0\0'), path: 'a.png' },
          sound: btoa('\xff'),
        },
        { ...rest[0], image: { bytes: btoa('\x89PNG\0'), path: 'a.png' }, sound: null },
      ]);
    },
  );

  it('reads the layouts of Arrow that Polars and pandas write', async () => {
    expect(await rowsOf(fixture('types.arrow'))).toEqual([
      { view: 'short', category: 'a', pair: [1, 2], flag: true, nothing: null, large: ['x'] },
      {
        view: 'a text of more than twelve bytes',
        category: 'b',
        pair: [3, 4],
        flag: null,
        nothing: null,
        large: [],
      },
      { view: null, category: 'a', pair: [5, 6], flag: false, nothing: null, large: null },
    ]);
  });

  it('refuses Arrow that is cut off, wherever it is', async () => {
    const whole = fixture('pictures.arrow');
    for (let end = 4; end < whole.length; end += 4)
      expect((await refusal(whole.subarray(0, end))).code, String(end)).toBe('damaged_file');
  });

  it('refuses Arrow whose list claims more members than there are', async () => {
    const bytes = Buffer.from(
      tableToIPC(
        tableFromArrays({
          a: [
            ['x', 'y', 'z'],
            ['w', 'v'],
          ],
        }),
        {},
      ),
    );
    bytes.writeInt32LE(2e9, bytes.indexOf(Buffer.from(Int32Array.of(0, 3, 5).buffer)) + 8);
    expect((await refusal(bytes)).message).toMatch(/a column is incomplete/);
  });

  it.each(['stream', 'file'] as const)(
    'reads or refuses an Arrow %s, whichever word of it states a huge size',
    async (format) => {
      const whole = tableToIPC(
        tableFromArrays({ text: ['x', 'y'], list: [[1], [2, 3]], flag: [true, false] }),
        { format },
      )!;
      for (let at = 8; at < whole.length - 4; at += 4) {
        for (const size of [2 ** 30, -8]) {
          const bytes = Buffer.from(whole);
          bytes.writeInt32LE(size, at);
          const outcome = await read(bytes).then(
            ({ rows }) => rows.length,
            (error) => error.name,
          );
          expect([0, 2, 'InputError'], String(at)).toContain(outcome);
        }
      }
    },
  );

  it('reads a Parquet file that is over the limit of other files, if its columns are not', async () => {
    const small = fixture('pictures.parquet');
    const footer = small.subarray(-8 - small.readUInt32LE(small.length - 8));
    const large = new Uint8Array(LIMITS.fileBytes + small.length);
    large.set(small);
    large.set(footer, large.length - footer.length);
    expect((await rowsOf(large, skipMedia)).slice(-2)).toEqual(rest);
  });

  it('reads a picture of any size that is written as Base64', async () => {
    const image = `/9j/${'A'.repeat(LIMITS.textBytes)}`;
    for (const text of [`{"a": "${image}"}\n{"a": ""}`, `a\tb\n${image}\t1\n`])
      expect((await rowsOf(text))[0].a).toHaveLength(image.length);
  });
});

describe('writeTable', () => {
  it.each(['types.parquet', 'quiz.zstd.parquet', 'report.xlsx', 'quiz.openpyxl.xlsx'])(
    'loses nothing of %s',
    async (name) => {
      const table = await read(fixture(name));
      const again = await read((await writeTable(table, allPositions(table))).content);
      expect([again.format, again.columns, again.rows]).toEqual([table.format, table.columns, table.rows]);
    },
  );

  it.each([
    ['\uFEFFa;b;\r\n"1";"x";\r\n"2";y;\r\n', '\uFEFFa;b;\r\n"1";"x";\r\n2;"z; ""z""";\r\n'],
    ['{"a":1.0,"b":"x"}\n{"a":2.0,"b":"y"}', '{"a":1.0,"b":"x"}\n{"a": 2.0, "b": "z; \\"z\\""}\n'],
    [
      '{"v": 1, "data": [{"b": "x"}, {"b": "y", "1": 1.50}]}',
      '{"v": 1, "data": [{"b": "x"}, {"b": "z; \\"z\\"", "1": 1.50}]}\n',
    ],
    ['{"a": [1, 2.0], "b": ["x", "y"]}', '{"a": [1, 2.0], "b": ["x", "z; \\"z\\""]}\n'],
    [
      '{"a": {"0": 1, "1": 2}, "b": {"0": "x", "1": "y"}}',
      '{"a": {"0": 1, "1": 2}, "b": {"0": "x", "1": "z; \\"z\\""}}\n',
    ],
    ['{"columns": ["b"], "data": [["x"], ["y"]]}', '{"columns": ["b"], "data": [["x"], ["z; \\"z\\""]]}\n'],
    ['{"p": {"b": "x"}, "q": {"b": "y"}}', '{"p": {"b": "x"}, "q": {"b": "z; \\"z\\""}}\n'],
  ])('changes one cell of %j, and nothing else', async (text, expected) => {
    const table = await read(text);
    const edits = new Map(
      table.rows.map((row, position) => [position, position === 1 ? { ...row, b: 'z; "z"' } : row]),
    );
    expect((await writeTable(table, [0, 1], edits)).content).toBe(expected);
  });

  it('refuses an edit that a TSV file with no quoting cannot hold', async () => {
    const table = await read('a\tb\n"Hi," I said\t1\n');
    await expect(writeTable(table, [0], new Map([[0, { a: 'x\ty' }]]))).rejects.toMatchObject({
      code: 'unwritable_rows',
    });
  });

  it.each(['quiz.csv', 'quiz.jsonl', 'quiz.openpyxl.xlsx', 'quiz.snappy.parquet'])(
    'gives back any text that is put in %s',
    async (name) => {
      const table = await read(fixture(name));
      const texts = fc.string({
        unit: fc.constantFrom(...'a =,;"\'<&\t\r\n\x01🙂', '_x0041_'),
        minLength: 1,
      });
      await fc.assert(
        fc.asyncProperty(texts, async (text) => {
          const { content } = await writeTable(table, [0, 1, 2], new Map([[1, { text }]]));
          expect(await rowsOf(content)).toEqual(table.rows.with(1, { ...table.rows[1], text }));
        }),
        { seed: 3, numRuns: 25 },
      );
    },
  );
});

describe('a title of several cells', () => {
  const body = 'id;text;label\n0;up;true\n1;down;false\n';

  it.each(['Exported;2026-12-01', 'Exported;2026-12-01;', 'Quiz;final\nBy;Ada', 'Quiz;by Ada;1.12.2026'])(
    '%j is skipped',
    async (title) => {
      const table = await read(`${title}\n${body}`);
      expect([table.columns, table.rows.length, codesOf(table)]).toEqual([
        ['id', 'text', 'label'],
        2,
        ['title_skipped'],
      ]);
    },
  );

  it('is not a header that has dates for names', async () => {
    expect((await read('name,2026-01-01,2026-01-02\nAda,1,2\nBo,3,4\nCy,5,6\n')).columns[0]).toBe('name');
  });
});

it('reads any short text alike in every encoding', () => {
  const word = fc.constantFrom('café', 'Größe', '“so”', '5 €', 'it’s', '—', 'œuvre', '½', 'plain');
  const WINDOWS = { '“': 0x93, '”': 0x94, '€': 0x80, '’': 0x92, '—': 0x97, œ: 0x9c };
  fc.assert(
    fc.property(fc.array(word, { minLength: 1, maxLength: 4 }), (words) => {
      const text = `a,b\n${words.join(' ')}`;
      const utf16 = [
        Buffer.from(`\uFEFF${text}`, 'utf16le'),
        Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
      ];
      const windows = Uint8Array.from(text, (letter) => WINDOWS[letter] ?? letter.charCodeAt(0));
      for (const bytes of [Buffer.from(text), windows, ...utf16]) expect(readText(fileOf(bytes))).toBe(text);
    }),
    { seed: 5 },
  );
});

it('reads records that straddle the windows in which text is parsed', async () => {
  const rows = Array.from({ length: 3000 }, (_, i) => ({
    a: `x${'\r\n"'.repeat(i % 3)}${'y'.repeat(i % 997 ? i % 7 : 40_000)}`,
    b: String(i),
  }));
  for (const lineEnd of ['\r\n', '\n', '\r']) {
    const lines = rows.map(({ a, b }) => `"${a.replaceAll('"', '""')}",${b}`);
    expect(await rowsOf(['a,b', ...lines].join(lineEnd))).toEqual(rows);
  }
});
