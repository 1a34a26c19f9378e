import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { LIMITS, readZip } from '../src/index.js';
import { fileOf, fixture, refusal, rowsOf } from './files.js';

const long = (extra: number) => 'x'.repeat(LIMITS.textBytes + extra);
const nested = (depth: number) => `[{"a": ${'['.repeat(depth - 2)}${']'.repeat(depth - 2)}}]`;

describe('input past a limit is refused by name', () => {
  it.each([
    ['a file', /file size limit of 500 MB/, () => new Uint8Array(LIMITS.fileBytes + 1)],
    ['CSV', /5,000,000 rows/, () => `a\n${'1\n'.repeat(LIMITS.rows + 1)}`],
    ['JSON', /5,000,000 rows/, () => `[${'{},'.repeat(LIMITS.rows)}{}]`],
    ['JSON Lines', /5,000,000 rows/, () => '{}\n'.repeat(LIMITS.rows + 1)],
    ['Parquet', /5,000,000 rows/, () => fixture('too-many-rows.parquet')],
    ['CSV', /line 2: .*text length limit of 10 MB/, () => `a,b\n${long(1)},1\n`],
    ['JSON Lines', /line 2: .*text length limit/, () => `{}\n{"a": "${long(1)}"}\n`],
    ['Parquet', /column "a": .*text length limit/, () => fixture('long-text.parquet')],
    ['CSV', /20,000 columns/, () => `${'a,'.repeat(LIMITS.columns)}a\n`],
    ['JSON', /nesting limit of 100/, () => nested(LIMITS.nesting + 1)],
    ['JSON that never closes', /nesting limit/, () => '['.repeat(1e6)],
  ])('%s: %s', async (_, message, make) => {
    expect(await refusal(make())).toMatchObject({
      code: 'limit_exceeded',
      message: expect.stringMatching(message),
    });
  });

  it('gzip, by what it unpacks to', async () => {
    const member = gzipSync(Buffer.alloc(LIMITS.unpackedBytes / 50, 'a'));
    expect((await refusal(Buffer.concat(Array(400).fill(member)))).message).toMatch(
      /unpacked size limit of 500 MB/,
    );
  });

  it('a zip entry, by the size that it states or by outgrowing it', () => {
    const stating = (size: number) => {
      const bytes = Buffer.from(zipSync({ a: new Uint8Array(1000) }));
      bytes.writeUInt32LE(size, bytes.indexOf('PK\x01\x02') + 24);
      return readZip(fileOf(bytes)).get('a');
    };
    expect(stating(LIMITS.unpackedBytes + 1)).toThrow(/unpacked size limit/);
    expect(stating(10)).toThrow(/longer than it states/);
  });
});

it('reads input at a limit', async () => {
  expect(await rowsOf(nested(LIMITS.nesting))).toHaveLength(1);
  expect(await rowsOf(`[{"a": "${long(0)}"}]`)).toHaveLength(1);
  expect(await rowsOf(`a\tb\n${'x,'.repeat(LIMITS.columns)}\t1\n`)).toHaveLength(1);
});
