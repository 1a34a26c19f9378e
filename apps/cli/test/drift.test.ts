import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { floor, scratch } from '../../../tooling/testing/cli.js';

const EXAMPLE = 'examples/drift/answers.jsonl';
const HEADER = 'question_id,engine,wave,draw,timestamp,text\n';

describe('floor drift', { timeout: 60_000 }, () => {
  it('exits 0 only without drift', () => {
    const calm = floor(['drift', EXAMPLE, '--early', 'week-1', '--late', 'week-2']);
    expect([calm.status, calm.stdout.split(' ')[0]]).toEqual([0, 'NO_DRIFT']);
  });

  it('writes a release whose checksums hold, and reads its folder back', () => {
    const out = join(scratch(), 'release');
    const written = floor(['drift', EXAMPLE, '--json', '--out', out]);
    expect([written.status, written.json().verdict]).toEqual([1, 'DRIFT']);
    const line = (name) =>
      `${createHash('sha256')
        .update(readFileSync(join(out, name)))
        .digest('hex')}  ${name}\n`;
    expect(readFileSync(join(out, 'SHA256SUMS.txt'), 'utf8')).toBe(
      ['cells.csv', 'gap-pairs.csv', 'summary.json'].map(line).join(''),
    );

    const read = floor(['drift', out, '--json']);
    const { moved, gap } = written.json();
    expect([read.status, read.json()]).toMatchObject([1, { verdict: 'DRIFT', moved, gap }]);
  });

  it('gives the same result in any time zone', () => {
    const input = `${HEADER}q,e,a,1,2025-01-01 23:30:00,one two\nq,e,a,2,1735774300,one six\nq,e,b,1,2025-01-09T01:00:00+09:00,ten\n`;
    const [east, west] = ['Pacific/Auckland', 'America/Los_Angeles'].map((TZ) =>
      floor(['drift', '-', '--json'], { input, env: { TZ } }),
    );
    expect(east.stdout).toBe(west.stdout);
    expect(east.json().perCell).toMatchObject([{ earlyDate: '2025-01-01', lateDate: '2025-01-08' }]);
    expect(east.json().warnings).toMatchObject([{ code: 'no_time_zone' }]);
  });

  it.each([
    ['a missing column', 'question_id,engine,wave,draw\nq,e,a,1\n', /no column "text"/],
    [
      'an unreadable date',
      `${HEADER}q,e,a,1,2025-01-01,one\nq,e,b,1,last week,two\n`,
      /row 2.*date.*"last week"/s,
    ],
  ])('exits 2 on %s', (_, input, cause) => {
    expect(floor(['drift', '-'], { input })).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(cause),
    });
  });
});
