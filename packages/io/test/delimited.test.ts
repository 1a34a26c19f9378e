import { toNumber } from '@floor/core';
import { describe, expect, it } from 'vitest';
import { codesOf, read, refusal, rowsOf } from './files.js';

const clean = [
  { id: '1', text: 'up', label: 'a' },
  { id: '2', text: 'down', label: 'b' },
];
const body = 'id,text,label\n1,up,a\n2,down,b\n';

describe('cells', () => {
  it('keeps None, NA and null as text', async () => {
    expect(await rowsOf('q,A,B,C,answer\nLegs on a snake?,None,NA,null,A')).toEqual([
      { q: 'Legs on a snake?', A: 'None', B: 'NA', C: 'null', answer: 'A' },
    ]);
  });

  it('reads a European spreadsheet export', async () => {
    const rows = await rowsOf('\uFEFFid;text;score\r\n1;"up\r\ndown; left";0,5\r\n');
    expect(rows).toEqual([{ id: '1', text: 'up\r\ndown; left', score: '0,5' }]);
    expect(toNumber(rows[0].score)).toBe(0.5);
  });

  it('leaves ids, spaces and formulas as they are', async () => {
    expect(await rowsOf('a,b,c,d\n007,9007199254740993, x ,=1+1\n')).toEqual([
      { a: '007', b: '9007199254740993', c: ' x ', d: '=1+1' },
    ]);
  });

  it('reads doubled quotes, quotes inside a plain cell and spaces round quotes', async () => {
    expect(await rowsOf('a,b,c\n"é ""x""",5" nail, "y, z" \n')).toEqual([
      { a: 'é "x"', b: '5" nail', c: 'y, z' },
    ]);
  });
});

describe('gives the rows of the clean file', () => {
  it.each([
    ['semicolons', body.replaceAll(',', ';')],
    ['tabs', body.replaceAll(',', '\t')],
    ['pipes', body.replaceAll(',', '|')],
    ['CRLF', body.replaceAll('\n', '\r\n')],
    ['CR', body.replaceAll('\n', '\r')],
    ['doubled CR', body.replaceAll('\n', '\r\r\n')],
    ['mixed endings', 'id,text,label\r\n1,up,a\r2,down,b'],
    ['a sep= line', `sep=^\r\n${body.replaceAll(',', '^')}`],
    ['empty rows', '\n,,\nid,text,label\n\n1,up,a\n , ,\n"","",""\n2,down,b\n\n'],
    ['spaces round names', body.replace('id,text,label', ' id , text,label ')],
    ['empty columns', body.replaceAll('\n', ',,\n')],
    ['every cell in quotes', body.replace(/\w+/g, '"$&"')],
  ])('with %s', async (_, text) => {
    expect(await read(text)).toMatchObject({ columns: ['id', 'text', 'label'], rows: clean, warnings: [] });
  });

  it.each([
    ['a title', `My quiz\n\n${body}`],
    ['padded titles', `My quiz,,\nExported today,,\n,,\n${body}`],
    ['a title with a comma', `Quiz, final\n${body}`],
    ['a title with another separator', `Quiz, final\n${body.replaceAll(',', ';')}`],
    ['a title like JSON', `[Draft] quiz\n${body}`],
    ['comments', `# made by hand\n# rows: 2,seed: 1\n${body}`],
  ])('under %s, and says so', async (_, text) => {
    const table = await read(text);
    expect(table.rows).toEqual(clean);
    expect(codesOf(table)).toEqual(['title_skipped']);
  });

  it('joined from two files, and says so', async () => {
    const table = await read('\uFEFFid,text,label\n1,up,a\n\uFEFFid,text,label\n2,down,b\n');
    expect(table.rows).toEqual(clean);
    expect(table.warnings).toMatchObject([
      { code: 'header_repeated', message: expect.stringContaining('line 3') },
    ]);
  });

  it('whatever the file is named', async () => {
    expect(await rowsOf(body, { name: 'a.json' })).toEqual(clean);
    expect(await rowsOf(body, { name: 'a.tsv' })).toEqual(clean);
  });
});

it('tells of a last row that looks like a sum', async () => {
  expect(codesOf(await read('id,score\n1,2\nTotal,2\n'))).toEqual(['total_row']);
});

describe('headers', () => {
  it.each([
    ['#id\ttext\n1\tup\n', ['#id', 'text']],
    [',text\n0,up\n1,down\n', ['1', 'text']],
    ['Title,\ntext,label\nup,1\n', ['text', 'label']],
    ['z,2,1\na,b,c\n', ['z', '2', '1']],
    ['text\n"a, b"\nc\n', ['text']],
    ['id;cost, in euros\n1;0,5\n2;3\n', ['id', 'cost, in euros']],
    ['a,b\n', ['a', 'b']],
  ])('%j has the columns %j', async (text, columns) => {
    expect((await read(text)).columns).toEqual(columns);
  });

  it('renames every column of a shared name, so that none is taken for the other', async () => {
    const table = await read('label,label (1),label\n1,2,3\n');
    expect(table.rows).toEqual([{ 'label (2)': '1', 'label (1)': '2', 'label (3)': '3' }]);
    expect(codesOf(table)).toEqual(['duplicate_columns']);
  });

  it('treats __proto__ as any other name', async () => {
    const [row] = await rowsOf('__proto__,constructor\na,b\n');
    expect(Object.entries(row)).toEqual([
      ['__proto__', 'a'],
      ['constructor', 'b'],
    ]);
  });

  it('numbers the columns of a file without one', async () => {
    expect(await rowsOf('"a; b",1\nc; d,0\n', { header: false })).toEqual([
      { 1: 'a; b', 2: '1' },
      { 1: 'c; d', 2: '0' },
    ]);
    expect(await rowsOf('0\n1\n\n', { header: false })).toEqual([{ 1: '0' }, { 1: '1' }]);
  });

  it('tells of a gap in a list of labels', async () => {
    expect(codesOf(await read('0\n\n1\n', { header: false }))).toEqual(['empty_lines']);
    expect(await rowsOf('0\n""\n1\n', { header: false })).toHaveLength(3);
  });
});

describe('quotes in TSV', () => {
  it("follows CSV's rules where the file does", async () => {
    const table = await read('a\tb\n"say ""hi"""\t1\n"two\nlines"\t2\n');
    expect(table.rows.map(({ a }) => a)).toEqual(['say "hi"', 'two\nlines']);
    expect(table.warnings).toEqual([]);
  });

  it.each([
    [['"Hi," she said', 'fine']],
    [['"never closed', 'fine']],
    [['"opens here', 'between', 'closes here"']],
    [['"whole"', 'a 5" nail']],
  ])('keeps bare quotes, one row to a line: %j', async (texts) => {
    const table = await read(`text\tlabel\n${texts.map((text) => `${text}\t1\n`).join('')}`);
    expect(table.rows.map(({ text }) => text)).toEqual(texts);
    expect(codesOf(table)).toEqual(['bare_quotes']);
  });

  it('refuses an unclosed quote in a file that quotes', async () => {
    const { faults } = await refusal('a\tb\n1\t"say ""hi"""\n2\t"cut of');
    expect(faults).toMatchObject([{ code: 'unclosed_quote', line: 3 }]);
  });
});

describe('faults', () => {
  it.each([
    ['a,b,c\n1,2,3\n4,5\n6,7,8\n', 'ragged_row', 3],
    ['a,b\n"x\ny",1\r\n2,3,4\n', 'ragged_row', 4],
    ['a,b\n1,2,3\n4,5,6\n', 'ragged_row', 2],
    ['text,label\nx,y,z\nu,v,w\n', 'ragged_row', 2],
    ['id;text;score\n1;a;0,5\n2;b;c;0,7\n', 'ragged_row', 3],
    ['a\tb\tc\n1\t2\t3\n4\t5\n', 'ragged_row', 3],
    ['a,b\n1,2\n3,"open\n5,6\n', 'unclosed_quote', 3],
    ['a,b\n1,"open\n2,"shut"\n', 'unclosed_quote', 2],
    ['a,b\n1,"x" y\n', 'stray_quote', 2],
    ['a,b,c\n1,2,3\n4,5', 'cut_off', 3],
    ['sep=;\nTitle\na;b\n1;2\n3\n4;5\n', 'ragged_row', 5],
  ])('%j is a %s on line %i', async (text, code, line) => {
    expect((await refusal(text)).faults[0]).toMatchObject({ code, line, file: 'stdin' });
  });

  it('lists the first 20 and counts the rest', async () => {
    const error = await refusal(`a,b\n${'1,2\n1\n'.repeat(25)}`);
    expect([error.faults.length, error.total]).toEqual([20, 25]);
  });

  it.each(['', ' \r\n', '\uFEFF', ',,\n,,\n'])('%j is empty', async (text) => {
    expect((await refusal(text)).code).toBe('empty_file');
  });
});
