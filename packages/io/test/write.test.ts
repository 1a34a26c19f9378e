import { tableOf } from '@floor/core';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { unguardCell, writeCsv, writePythonJson, writeRows } from '../src/index.js';
import { allPositions, fixture, read, rowsOf } from './files.js';

describe('writePythonJson', () => {
  it("gives the bytes of CPython's json.dumps", async () => {
    const table = await read(fixture('python.source.txt'));
    expect(writePythonJson(table, allPositions(table))).toBe(fixture('python.dumps.txt').toString());
  });

  it.each(['{"b": 1.0, "1": 2}\n{"b": 0}', '{"rows": [{"b": 1.0, "1": 2}, {"b": 0}]}'])(
    'takes rows from %j',
    async (text) => {
      const table = await read(text);
      expect(writePythonJson(table, [1, 0])).toBe('[\n{\n"b": 0\n},\n{\n"b": 1.0,\n"1": 2\n}\n]');
      expect(writePythonJson(table, [])).toBe('[]');
    },
  );

  it('keeps the order of columns in CSV', async () => {
    expect(writePythonJson(await read('b,1\nx,y\n'), [0])).toBe('[\n{\n"b": "x",\n"1": "y"\n}\n]');
  });

  it("writes a table's own rows if they are not those of its file", async () => {
    const table = await read('[{"a": 1}, {"a": 2}]');
    expect(writePythonJson({ ...table, rows: table.rows.slice(1) }, [0])).toBe('[\n{\n"a": 2\n}\n]');
  });

  it('refuses a position that is not there', () => {
    expect(() => writePythonJson(tableOf([{}]), [1])).toThrow(RangeError);
  });
});

describe('writeRows', () => {
  it.each([
    ['\uFEFFa;b\r\n1;x\r\n"007";=1+1\r\n', 'csv', '\uFEFFa;b\r\n"007";=1+1\r\n'],
    ['sep=|\nTitle\na|b\n1|x\n2|y', 'csv', 'sep=|\na|b\n2|y\n'],
    ['#a\tb\n1\tx\n"Hi," I said\ty\n', 'tsv', '#a\tb\n"Hi," I said\ty\n'],
    ['{"a":1}\n{"a":1.50,"b":"\\u00e9"}', 'jsonl', '{"a":1.50,"b":"\\u00e9"}\n'],
    ['[\n  {"a": 1},\n  {"a": 1.50}\n]', 'json', '[\n  {\n    "a": 1.50\n  }\n]\n'],
    [
      '{"v": 1.0, "data": [{"a": 1}, {"a": NaN}], "z": 2}',
      'json',
      '{"v": 1.0, "data": [{"a": NaN}], "z": 2}\n',
    ],
    ['{"a": {"0": 1, "1": 2}, "b": {"1": 4, "0": 3}}', 'json', '{"a": {"1": 2}, "b": {"1": 4}}\n'],
    ['{"a": [1, 2], "b": [3, 4]}', 'json', '{"a": [2], "b": [4]}\n'],
    [
      '{"columns": ["a"], "index": [0, 1], "data": [[1], [2]]}',
      'json',
      '{"columns": ["a"], "index": [1], "data": [[2]]}\n',
    ],
    ['{"9": {"a": 1}, "3": {"a": 2}}', 'json', '{"3": {"a": 2}}\n'],
  ])('gives the second row of %j in its own format', async (text, extension, content) => {
    expect(writeRows(await read(text), [1])).toEqual({ extension, content });
  });

  it('adds no header', async () => {
    expect(writeRows(await read('a,1\nb,0\n', { header: false }), [1]).content).toBe('b,0\n');
  });

  it('gives JSON Lines for rows that come from no file', () => {
    expect(writeRows(tableOf([{ a: 2n ** 64n }]), [0])).toEqual({
      extension: 'jsonl',
      content: '{"a": 18446744073709551616}\n',
    });
  });
});

describe('writeCsv', () => {
  it('keeps formulas as text and numbers as numbers', () => {
    const cells = ['=1+1', '+cmd', '@a', '-x', ' =1', '\t1', -0.25, '-0.25', '1e-7', "'tis", null, NaN, true];
    expect(
      writeCsv(
        ['=a'],
        cells.map((cell) => [cell]),
      ).split('\n'),
    ).toEqual([
      "'=a",
      "'=1+1",
      "'+cmd",
      "'@a",
      "'-x",
      "' =1",
      `"'\t1"`,
      '-0.25',
      '-0.25',
      '1e-7',
      "'tis",
      '""',
      '""',
      'true',
      '',
    ]);
  });

  it('quotes every separator, since a spreadsheet may split on any', () => {
    expect(writeCsv(['a', 'toString'], [{ a: 'x;=1' }, { toString: ['y'] }])).toBe(
      'a,toString\n"x;=1",\n,"[""y""]"\n',
    );
  });
});

describe('read, write, read is the identity', () => {
  const runs = { seed: 9, numRuns: 300 };
  const text = fc.string({ unit: fc.constantFrom(...'ab1é不🙂 ,;|\t"\'\r\n=-#[{\\'), maxLength: 8 });
  const names = fc.shuffledSubarray(['id', 'text', '__proto__', 'constructor', 'a b', 'é'], { minLength: 2 });
  const grids = names.chain((columns) =>
    fc.tuple(
      fc.constant(columns),
      fc.array(fc.tuple(...columns.map((_, index) => (index ? text : text.map((cell) => `${cell}.`)))), {
        minLength: 1,
      }),
    ),
  );
  const cellsOf = ({ columns, rows }) => rows.map((row) => columns.map((column) => row[column]));

  async function expectRoundTrip(table, step) {
    const positions = allPositions(table).filter((position) => position % step === 0);
    const { extension, content } = writeRows(table, positions);
    const kept = positions.map((position) => table.rows[position]);
    expect(await rowsOf(content, { name: `kept.${extension}` })).toEqual(kept);
    expect(await rowsOf(writePythonJson(table, positions))).toEqual(kept);
  }

  it('for delimited text', () =>
    fc.assert(
      fc.asyncProperty(
        grids,
        fc.constantFrom(',', ';', '\t', '|'),
        fc.constantFrom('\n', '\r\n', '\r'),
        async ([columns, grid], separator, lineEnd) => {
          const quoted = (cell) =>
            /["\r\n]/.test(cell) || cell.includes(separator) ? `"${cell.replaceAll('"', '""')}"` : cell;
          const table = await read(
            [columns, ...grid].map((cells) => cells.map(quoted).join(separator)).join(lineEnd),
          );
          expect([table.columns, cellsOf(table)]).toEqual([columns, grid]);
          await expectRoundTrip(table, 2);
        },
      ),
      runs,
    ));

  it('for JSON and JSON Lines', () => {
    const row = fc.dictionary(
      fc.oneof(text, fc.constantFrom('__proto__', '0', '10')),
      fc.jsonValue({ maxDepth: 2 }),
    );
    return fc.assert(
      fc.asyncProperty(fc.array(row, { minLength: 1 }), async (rows) => {
        const list = JSON.stringify(rows);
        const lines = rows.map((each) => JSON.stringify(each)).join('\n');
        for (const content of [list, `{"data": ${list}}`, lines]) {
          const table = await read(content, { name: content === lines ? 'a.jsonl' : 'a.json' });
          expect(table.rows).toHaveLength(rows.length);
          await expectRoundTrip(table, 2);
        }
      }),
      { ...runs, numRuns: 100 },
    );
  });

  it("for Floor's own sheets, once the guard is undone", () =>
    fc.assert(
      fc.asyncProperty(grids, async ([columns, grid]) => {
        const cells = cellsOf(await read(writeCsv(columns, grid)));
        expect(cells.flat().filter((cell) => /^\s*[=@]/.test(cell))).toEqual([]);
        expect(cells.map((row) => row.map(unguardCell))).toEqual(grid);
      }),
      runs,
    ));
});
