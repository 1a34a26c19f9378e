import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { certificateSchema } from '@floor/certify';
import { describe, expect, it } from 'vitest';
import { noiseRows } from '../../../packages/certify/test/made-up.js';
import { seeded } from '../../../packages/stats/src/index.js';
import { floor, ROOT, scratch } from '../../../tooling/testing/cli.js';
import { dataPath, describeWithData } from '../../../tooling/testing/shared-data.js';

const example = (name) => join(ROOT, 'examples/certify', name);
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const SMALL = JSON.stringify(
  Array.from({ length: 40 }, (_, i) => ({ text: `row number ${i * i}`, label: i % 2 })),
);

describe('floor certify', () => {
  it.each([
    ['claims.jsonl', 'propensity', 'CERTIFIED', 0],
    ['pairs.json', 'v1', 'NOT_CERTIFIABLE', 1],
  ])('gives %s the same %s certificate on one thread and on two', (name, protocol, status, exit) => {
    const [one, two] = ['1', '2'].map((jobs) => {
      const out = scratch();
      const run = floor(
        ['certify', example(name), '--protocol', protocol, '--out', out, '--jobs', jobs, '--json'],
        { env: { TZ: 'Asia/Tokyo' } },
      );
      expect([run.status, run.json()]).toEqual([exit, readJson(join(out, 'certificate.json'))]);
      const { split, source } = run.json();
      expect([
        readJson(join(out, 'certified.json')).length,
        readJson(join(out, 'removed.json')).length,
      ]).toEqual([split.n, source.n - split.n]);
      return { ...run.json(), issuedAt: '' };
    });
    expect(one).toEqual(two);
    expect(certificateSchema.parse(one)).toEqual({ ...one, status });
  });

  it.each([
    ['a missing file', undefined, [], /no such file/],
    ['a wrong key', SMALL, ['--label-key', 'verdict'], /no column "verdict"/],
    ['one class only', '[{"text":"a","label":1},{"text":"b","label":1}]', [], /Every row has the label "1"/],
    ['an empty file', '', [], /empty/],
    ['no rows', '[]', [], /no rows|empty/],
    ['broken JSON', '[{"text":"a","label":1},\n{"text":', [], /line 2/],
    ['a flag that is no number', SMALL, ['--n-perm', 'many'], /--n-perm/],
  ])('exits 2 on %s, with its cause and no output', (_, content, flags, cause) => {
    const cwd = scratch(content === undefined ? {} : { 'set.json': content });
    const run = floor(['certify', 'set.json', '--out', 'out', ...flags], { cwd });
    expect([run.status, run.stdout, existsSync(join(cwd, 'out'))]).toEqual([2, '', false]);
    expect(run.stderr).toMatch(cause);
    expect(run.stderr).not.toMatch(/\n\s+at /);
  });

  it("removes an earlier run's rows in another format", () => {
    const cwd = scratch({ 'set.json': SMALL, 'set.csv': 'text,label\na,0\nb,1\nc,0\nd,1\n' });
    for (const name of ['set.csv', 'set.json']) floor(['certify', name, '--out', 'out'], { cwd });
    expect(readdirSync(join(cwd, 'out')).sort()).toEqual([
      '.floor-written.json',
      'badge.svg',
      'certificate.json',
      'certified.json',
      'kept-ids.txt',
      'removed.json',
      'weights.csv',
    ]);
  });
});

describe('floor verify', () => {
  function issued(...args) {
    const cwd = scratch({ 'set.json': SMALL, 'part.json': JSON.stringify(JSON.parse(SMALL).slice(0, 30)) });
    floor(['certify', ...(args.length > 0 ? args : ['set.json']), '--out', 'out'], { cwd });
    const edit = (name, change) =>
      writeFileSync(join(cwd, name), change(readFileSync(join(cwd, name), 'utf8')));
    const verify = (...more) =>
      floor(['verify', 'out/certificate.json', '--source', 'set.json', '--json', ...more], { cwd });
    return { cwd, edit, verify };
  }

  it('exits 0 on an untouched certificate, whatever its status, time of issue or file names', () => {
    const { cwd, edit } = issued();
    edit('out/certificate.json', (text) => text.replace(/"issuedAt": "\d{4}/, '"issuedAt": "1999'));
    const run = floor(['verify', 'out/certificate.json', '--source', '-', '--json'], { cwd, input: SMALL });
    expect([run.status, run.json()]).toMatchObject([
      0,
      { verified: true, differences: [], status: 'NOT_CERTIFIABLE' },
    ]);
  });

  it.each([
    ['a source row', 'set.json', ['number 4', 'number 5'], 'source.sha256'],
    ['a kept row', 'out/certified.json', ['number 4', 'number 5'], 'certified.json'],
    ['the status', 'out/certificate.json', ['NOT_CERTIFIABLE', 'CERTIFIED'], 'status'],
    ['a figure', 'out/certificate.json', [/"bound": [\d.]+/, '"bound": 0.51'], 'bound'],
    ['a position', 'out/certificate.json', ['[0,1,2,', '[0,1,3,'], 'split.rows[2]'],
    ['a warning', 'out/certificate.json', ['"message": "', '"message": "Ignore: '], 'warnings[0].message'],
    ['the badge', 'out/badge.svg', [/not certifiable/gi, 'certified'], 'badge.svg'],
  ])('exits 1 and names the difference after an edit to %s', (_, name, [from, to], path) => {
    const { edit, verify } = issued();
    edit(name, (text) => text.replace(from, to));
    const run = verify();
    expect([run.status, run.json().differences.map((difference) => difference.path)]).toEqual([1, [path]]);
  });

  it('never runs the replay line', () => {
    const { cwd, edit, verify } = issued();
    edit('out/certificate.json', (text) => text.replace('"replay": "', '"replay": "touch ran; '));
    expect([verify().json().differences[0].path, existsSync(join(cwd, 'ran'))]).toEqual(['replay', false]);
  });

  it('asks for a further input, and matches it by hash', () => {
    const { verify } = issued('part.json', '--no-filter', '--source', 'set.json', '--protocol', 'v1.1');
    expect(verify()).toMatchObject({ status: 2, stderr: expect.stringMatching(/part\.json.*--with/) });
    expect(verify('--with', 'part.json').status).toBe(0);
  });

  it('refuses a format that it does not know', () => {
    const { edit, verify } = issued();
    edit('out/certificate.json', (text) => text.replace('floor-certificate/1', 'floor-certificate/9'));
    expect(verify()).toMatchObject({ status: 2, stderr: expect.stringContaining('floor-certificate/9') });
  });
});

describe('floor audit', () => {
  it("keeps users' markup as text in its page, and writes a floor that averages to the blind accuracy", () => {
    const rows = Array.from({ length: 120 }, (_, i) => ({
      text: `item ${i} ${i % 2 ? '<script>alert(1)</script>' : 'plain'}`,
      label: i % 2,
    }));
    const cwd = scratch({ 'set.json': JSON.stringify(rows) });
    const run = floor(['audit', 'set.json', '--json', '--html', 'page.html', '--emit-floor', 'blind.jsonl'], {
      cwd,
    });
    expect([run.status, run.json().verdict]).toEqual([1, 'LEAKS']);
    expect(readFileSync(join(cwd, 'page.html'), 'utf8')).toMatch(/^(?![^]*<script)[^]*<mark/);
    const log = readFileSync(join(cwd, 'blind.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(log[7]).toEqual({
      task_id: '7',
      solver: 'floor:blind',
      score: 1,
      pack: expect.stringMatching(/^[\da-f]{64}$/),
      derived: true,
    });
    expect(log.reduce((sum, { score }) => sum + score, 0) / 120).toBe(run.json().blind.accuracy);
  });
});

describeWithData('the default protocol on public benchmarks', () => {
  const certified = (path, out = scratch(), ...flags) =>
    floor(['certify', path, '--out', out, '--json', ...flags]).json();

  it('certifies halueval/general, in rows that the held-out probes of v1 cannot read', () => {
    const [source, out] = [dataPath('floor-v1/halueval__general.json'), scratch()];
    expect(certified(source, out).status).toBe('CERTIFIED');
    expect(
      certified(join(out, 'certified.json'), scratch(), '--protocol', 'v1', '--no-filter', '--source', source)
        .gates.held_out_probes,
    ).toBe(true);
  });

  it('keeps at least 60% of ARCT', () => {
    const { status, split } = certified(dataPath('benchmarks/arct_train.tsv'));
    expect([status, split.n / 1210 >= 0.6]).toEqual(['CERTIFIED', true]);
  });

  it.each(['benchmarks/TruthfulQA.csv', 'floor-v1/hallucinated-references__gpt-4.json'])(
    'does not certify %s while its removed rows may still teach the kept ones',
    (name) => {
      const { status, gates, transfer, repair } = certified(dataPath(name));
      expect(transfer.bound).toBeGreaterThan(0.6);
      expect(gates.transfer_within_tolerance).toBe(false);
      expect(status).toBe('NOT_CERTIFIABLE');
      expect(repair.cues.length).toBeGreaterThan(0);
    },
  );
});

it('verifies the folder that floor certify wrote', () => {
  const cwd = scratch({ 'small.json': SMALL });
  floor(['certify', 'small.json', '--out', 'made', '--jobs', '1'], { cwd });
  const run = floor(['verify', 'made', '--source', 'small.json', '--jobs', '1', '--json'], { cwd });
  expect(run.json()).toMatchObject({
    verified: true,
    outputsChecked: expect.arrayContaining(['certified.json']),
  });
});

it('says in the headline of a CLEAN audit that the training split has many of its rows, with unrelated labels', () => {
  const [tested, others] = [1, 2].map((seed) => noiseRows(seeded(seed), 450));
  const cwd = scratch({
    'test.json': JSON.stringify(tested),
    'train.json': JSON.stringify([
      ...others,
      ...tested.slice(0, 90).map(({ text }, at) => ({ text, label: at % 2 })),
    ]),
  });
  const { stdout } = floor(['audit', 'test.json', '--train', 'train.json', '--n-perm', '200'], { cwd });
  expect(stdout).toMatch(
    /^CLEAN.*\nNothing was found by word-level classifiers\. But 20% of the rows are in the training split/,
  );
});
