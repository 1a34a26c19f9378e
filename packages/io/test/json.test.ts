import { InputError } from '@floor/core';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readJson } from '../src/index.js';
import { JsonParser } from '../src/json/parser.js';
import { codesOf, fileOf, read, refusal, rowsOf } from './files.js';

const rows = [
  { a: 1, b: 'x' },
  { a: 2, b: 'y' },
];
const lines = rows.map((row) => JSON.stringify(row));

describe('finds the rows', () => {
  it.each([
    ['a list', JSON.stringify(rows, null, 2), 'json'],
    ['a root key', JSON.stringify({ version: 1, tags: ['t'], anything: rows }), 'json'],
    ['JSON Lines named .json', lines.join('\n'), 'jsonl'],
    ['lines with gaps, marks and any ending', `\uFEFF${lines[0]}\r\n\r \n\uFEFF${lines[1]}\r`, 'jsonl'],
    ["jq's output", rows.map((row) => JSON.stringify(row, null, 2)).join('\n'), 'json'],
  ])('of %s', async (_, text, format) => {
    expect(await read(text, { name: 'a.json' })).toMatchObject({
      format,
      columns: ['a', 'b'],
      rows,
      warnings: [],
    });
  });

  it.each([
    '{"a": {"0": 1, "1": 2}, "b": {"0": "x", "1": "y"}}',
    '{"a": [1, 2], "b": ["x", "y"]}',
    '{"columns": ["a", "b"], "index": [0, 1], "data": [[1, "x"], [2, "y"]]}',
  ])('of %s, and says how', async (text) => {
    const table = await read(text);
    expect(table.rows).toEqual(rows);
    expect(codesOf(table)).toEqual(['json_layout']);
  });

  it('under their ids, in the order of the file', async () => {
    expect(await rowsOf('{"9": {"a": 1}, "3": {"a": 2}}')).toEqual([
      { _key: '9', a: 1 },
      { _key: '3', a: 2 },
    ]);
  });

  it('of one line of JSON Lines that holds a list', async () => {
    const row = { q: 'x', choices: [{ text: 'y' }] };
    expect(await rowsOf(JSON.stringify(row), { name: 'one.jsonl' })).toEqual([row]);
  });

  it('under the usual key of several, and never picks a split', async () => {
    const table = await read(JSON.stringify({ authors: [{ name: 'A' }], examples: rows }));
    expect([table.rows, codesOf(table)]).toEqual([rows, ['root_key_chosen']]);
    expect((await refusal(JSON.stringify({ train: rows, test: rows }))).code).toBe('ambiguous_root');
  });

  it('of a list of labels', async () => {
    expect(await rowsOf('[0, "b"]')).toEqual([{ 1: 0 }, { 1: 'b' }]);
    expect(await rowsOf('"a"\n"b"\n', { name: 'labels.jsonl' })).toEqual([{ 1: 'a' }, { 1: 'b' }]);
  });

  it.each(['[]', '{"version": 1, "data": []}'])('or none, in %s', async (text) => {
    expect(await rowsOf(text)).toEqual([]);
  });

  it('with the columns in order of first appearance', async () => {
    expect((await read('{"z": 1, "7": 2}\n{"a": 1, "1": 2}')).columns).toEqual(['z', '7', 'a', '1']);
  });
});

describe('values', () => {
  it("reads Python's non-finite numbers, and only outside texts", async () => {
    expect(await rowsOf('[{"a": NaN, "b": [Infinity, -Infinity], "c": "NaN"}]')).toEqual([
      { a: NaN, b: [Infinity, -Infinity], c: 'NaN' },
    ]);
  });

  it('keeps every digit of an integer', async () => {
    const text = '{"a": 9007199254740991, "b": 0.12345678901234567}\n{"a": -9007199254740993, "b": 1e20}';
    expect(await rowsOf(text)).toEqual([
      { a: 9007199254740991, b: 0.12345678901234566 },
      { a: -9007199254740993n, b: 1e20 },
    ]);
  });

  it.each(['1', 'NaN'])('treats __proto__ as data beside %s', async (value) => {
    const [row] = await rowsOf(`[{"__proto__": {"polluted": true}, "a": ${value}}]`);
    expect(Object.keys(row)).toEqual(['__proto__', 'a']);
    expect(row.polluted).toBeUndefined();
  });

  it('agrees with JSON.parse on what is JSON, and on what is not', () => {
    const attempt = (parse) => {
      try {
        return { value: parse() };
      } catch {
        return 'refused';
      }
    };
    const edit = fc.constantFrom('', '', '"', ',', '\\', '\n', '0', '-', '.', 'e', ']', '}', ':', ' ');
    const sameIntegers = (_, value) => (typeof value === 'bigint' ? Number(value) : value);
    fc.assert(
      fc.property(fc.json({ stringUnit: 'binary' }), fc.nat(), edit, (json, place, insert) => {
        const at = place % (json.length + 1);
        const text = json.slice(0, at) + insert + json.slice(at);
        const ours = attempt(() => JSON.stringify(new JsonParser(text).whole(), sameIntegers));
        expect(ours).toEqual(attempt(() => JSON.stringify(JSON.parse(text))));
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

describe('faults', () => {
  it.each([
    ['{"a": 1}\n{"a": 2}\n{"a": "thr', 'cut_off', 3],
    ['{"a": 1\n{"a": 2}\n{"a": 3}\n', 'cut_off', 1],
    ['{"a": 1}\r\n\r\n{"a": oops}\r\n', 'bad_json', 3],
    ['{"a": 1}\nnull\n', 'not_a_record', 2],
    ['[\n{"a": 1},\n{"a": tr', 'cut_off', 3],
    ['[\n{"a": 1},\n{"a": 2}\n', 'cut_off', 3],
    ['[\n{"a": 1},\n]\n', 'bad_json', 3],
    ['[\n{"a": 1}\n{"a": 2}\n]', 'bad_json', 3],
    ["[{'a': 1}]", 'bad_json', 1],
    ['[1, 2,\n3, x]', 'bad_json', 2],
    [`[{"a": "5" nail", "b": "${'['.repeat(200)}"}]`, 'bad_json', 1],
  ])('%j is a %s on line %i', async (text, code, line) => {
    expect((await refusal(text)).faults[0]).toMatchObject({ code, line });
  });

  it('names every broken line', async () => {
    expect((await refusal('{"a": 1}\n{\n{"a": 3}\n}\n')).faults.map(({ line }) => line)).toEqual([2, 4]);
  });
});

describe('readJson', () => {
  it('gives the value as it is', () => {
    expect(readJson(fileOf('\uFEFF{"a": [NaN, 18446744073709551616]}'))).toEqual({ a: [NaN, 2n ** 64n] });
  });

  it.each(['', '{"a": 1}\n{"a": 2}', 'a,b', '['.repeat(1e5)])('refuses input %#', (text) => {
    expect(() => readJson(fileOf(text))).toThrow(InputError);
  });
});
