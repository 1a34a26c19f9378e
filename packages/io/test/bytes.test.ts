import { gzipSync } from 'node:zlib';
import { InputError } from '@floor/core';
import { describe, expect, it, vi } from 'vitest';
import { isZip, readJson, readText, readZip } from '../src/index.js';
import { codesOf, fileOf, fixture, read, refusal, rowsOf } from './files.js';

const text = 'text,label\ncafé 不是 🙂,1\n';
const rows = [{ text: 'café 不是 🙂', label: '1' }];
const latin1 = (bytes: string) => Buffer.from(bytes, 'latin1');

describe('encodings', () => {
  it.each([
    ['UTF-16 LE', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['UTF-16 BE', Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ])('reads %s', async (_, bytes) => {
    expect(await read(bytes)).toMatchObject({ rows, warnings: [] });
  });

  it.each(['utf8', 'utf16le'] as const)(
    'keeps characters whole across the pieces of a long %s file',
    (encoding) => {
      const long = `a${'🙂'.repeat(300_000)}`;
      expect(
        readText(fileOf(Buffer.from(`\uFEFF${encoding === 'utf8' ? '' : 'b'}${long}`, encoding))).endsWith(
          long,
        ),
      ).toBe(true);
    },
  );

  it('reads Windows-1252, and says that it guessed', async () => {
    const table = await read(latin1('text,label\n\x93caf\xe9\x94 \x97\x97\x97\x97 \x805,1\n'));
    expect(table.rows[0].text).toBe('“café” ———— €5');
    expect(codesOf(table)).toEqual(['encoding_guessed']);

    const onWarning = vi.fn();
    expect(readJson(fileOf(latin1('"caf\xe9"')), { onWarning })).toBe('café');
    expect(onWarning).toHaveBeenCalledOnce();
  });

  it.each([
    ['UTF-16 LE with no mark', Buffer.from(text, 'utf16le')],
    ['UTF-16 BE with no mark', Buffer.from('a,b\n1,2\n', 'utf16le').swap16()],
    ['marked UTF-8 with a stray byte', Buffer.concat([Buffer.from(`\uFEFF${text}`), latin1('caf\xe9,0\n')])],
    ['UTF-16 that is cut off', Buffer.from(`\uFEFF${text}`, 'utf16le').subarray(0, -1)],
  ])('refuses %s', async (_, bytes) => {
    expect((await refusal(bytes)).code).toBe('not_text');
  });

  it('keeps a lone zero byte, and refuses a run of them', async () => {
    expect(await rowsOf('a,b\nx\0y,1\n')).toEqual([{ a: 'x\0y', b: '1' }]);
    expect((await refusal('a,b\n1,2\0\0\0\0')).faults).toMatchObject([{ code: 'not_text', line: 2 }]);
  });

  it.each([
    ['version https://git-lfs.github.com/spec/v1\noid sha256:00\n', /git lfs pull/],
    ['<!DOCTYPE html>\n<html>', /web page/],
    ['\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0', /xls/],
    ['\x28\xb5\x2f\xfd\x00', /zstd/],
  ])('names what %j is', async (bytes, cause) => {
    expect((await refusal(latin1(bytes))).message).toMatch(cause);
  });
});

describe('gzip', () => {
  it('is read whole, also when it has several members', async () => {
    expect(await rowsOf(gzipSync(text))).toEqual(rows);
    expect(
      await rowsOf(Buffer.concat([gzipSync('{"a": 1}\n'), gzipSync(''), gzipSync('{"a": 2}\n')])),
    ).toHaveLength(2);
  });

  it('finds the members of a log that was appended to many times', async () => {
    const members = Array.from({ length: 2000 }, (_, a) => gzipSync(`{"a": ${a}}\n`));
    expect(await rowsOf(Buffer.concat(members))).toHaveLength(2000);
  });

  it('is refused wherever it is cut off', async () => {
    const packed = gzipSync(text);
    for (let end = 2; end < packed.length; end++)
      expect((await refusal(packed.subarray(0, end))).code).toBe('damaged_file');
  });

  it('is refused if a byte changed', async () => {
    const packed = gzipSync(text, { level: 0 });
    packed[packed.indexOf('label')] ^= 1;
    expect((await refusal(packed)).message).toMatch(/checksum/);
  });
});

describe('zip', () => {
  const archive = fileOf(fixture('appended.zip64.zip'));

  it('reads ZIP64, and takes the last entry of a name', () => {
    const entries = [...readZip(archive)].map(([name, unpack]) => [name, readText(fileOf(unpack()))]);
    expect(entries).toEqual([
      ['log/a.json', '{"try": 2}'],
      ['é.txt', 'stored'],
    ]);
    expect([isZip(archive), isZip(fileOf('PK,name\n'))]).toEqual([true, false]);
  });

  it('refuses an archive that is cut off, and an entry that changed', () => {
    expect(() => readZip(fileOf(archive.bytes.subarray(0, -30)))).toThrow(InputError);
    const changed = Buffer.from(archive.bytes);
    changed[changed.indexOf('stored')] ^= 1;
    expect(readZip(fileOf(changed)).get('é.txt')).toThrow(/checksum/);
  });

  it('is not a table', async () => {
    expect((await refusal(archive.bytes)).code).toBe('unsupported_format');
  });
});
