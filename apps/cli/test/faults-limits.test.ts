import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { floor, scratch } from '../../../tooling/testing/cli.js';

const env = { NODE_OPTIONS: '--max-old-space-size=512' };
const rows = (count, row) => Array.from({ length: count }, (_, i) => `${row(i)}\n`).join('');

function expectRefusal(args, cwd, limit) {
  const { status, stdout, stderr } = floor([...args, '--jobs', '1'], { cwd, env });
  expect(stderr).toMatch(limit);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
}

it('refuses a file past the size limit without reading it', () => {
  const cwd = scratch({ 'a.csv': '' });
  truncateSync(join(cwd, 'a.csv'), 500_000_001);
  expectRefusal(['audit', 'a.csv'], cwd, /file size limit of 500 MB/);
});

it.each([
  [
    /unpacked size limit of 500 MB/,
    'audit a.gz',
    () => Buffer.concat(Array(51).fill(gzipSync(Buffer.alloc(1e7, 'a\n')))),
  ],
  [/limit of 5,000,000 rows/, 'audit a.csv', () => `text,label\n${'a,1\n'.repeat(5_000_001)}`],
  [
    /limit of 20,000 columns/,
    'judge a.csv',
    () => rows(2, () => Array.from({ length: 20_001 }, (_, i) => `c${i}`)),
  ],
  [/text length limit of 10 MB/, 'drift a.jsonl', () => `{"text": "${'a'.repeat(10_000_001)}"}\n`],
  [/nesting limit of 100 levels/, 'lift a.json', () => '['.repeat(100_000) + ']'.repeat(100_000)],
  [
    /limit is 200/,
    'audit a.csv --label-key label',
    () => `text,label\n${rows(804, (i) => `t${i},c${i % 201}`)}`,
  ],
  [
    /limit of 100,000 draws/,
    'audit a.csv --n-perm 100001',
    () => `text,label\n${rows(40, (i) => `t${i},${i % 2}`)}`,
  ],
  [
    /limit of 200,000,000 statistics/,
    'audit a.csv --stratum-key kind --n-perm 100000',
    () => `text,label,kind\n${rows(4000, (i) => `t ${'x'.repeat(i % 7)} ${i},${i % 2},k${i >> 3}`)}`,
  ],
  [
    /limit is 500/,
    'drift a.csv',
    () => `question_id,engine,wave,draw,text\n${rows(1002, (i) => `q,e,${i % 2},${i},t`)}`,
  ],
])('says %s under a 512 MB heap', (limit, line, content) => {
  const args = line.split(' ');
  expectRefusal(args, scratch({ [args[1]]: content() }), limit);
});
