import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { seeded } from '../../../packages/stats/src/index.js';
import { synonymSet } from '../../../tooling/simulate/src/benchmarks/make.js';
import { floor, scratch } from '../../../tooling/testing/cli.js';
import { describeWithModel } from '../../../tooling/testing/model.js';

const TOPICS = [
  'Boil the water first.',
  'Restart the router.',
  'Paris is the capital.',
  'Feed the cat daily.',
];
const ANSWERS = `question_id,engine,wave,draw,text\n${TOPICS.flatMap((_, id) =>
  [0, 1].flatMap((wave) => [1, 2, 3].map((draw) => `${id},e,${wave},${draw},${TOPICS[(id + wave) % 4]}\n`)),
).join('')}`;

describeWithModel('floor drift --embeddings', () => {
  it('runs a model by name, and then repeats the run from its vectors', () => {
    const cwd = scratch({ 'a.csv': ANSWERS });
    const drift = (...flags) => floor(['drift', 'a.csv', '--json', '--on', 'meaning', ...flags], { cwd });
    const made = drift('--embeddings', 'Xenova/all-MiniLM-L6-v2', '--emit-vectors', 'v.jsonl');
    expect([made.status, made.json().channels.meaning.verdict], made.stderr).toEqual([1, 'DRIFT']);
    expect(readFileSync(join(cwd, 'v.jsonl'), 'utf8')).not.toContain('router');
    expect(drift('--embeddings', 'v.jsonl').stdout).toBe(made.stdout);
  });
});

describeWithModel('floor audit, certify and verify with --embeddings', () => {
  const random = seeded(1);
  const oneOf = (words) => words.split(' ').at(random.below(words.split(' ').length));
  const sentence = () =>
    `The ${oneOf('new old first last')} ${oneOf('teacher driver nurse farmer clerk baker pilot guard')} ${oneOf('saw took found kept sold moved')} the ${oneOf('book box car map key lamp rope chair')} in ${oneOf('Oslo Lima Cairo Perth Delhi Quebec')}`;
  const split = (size, isTested) => {
    const shape = {
      kind: 'labelled',
      classCount: 2,
      size,
      rows: Array.from({ length: size }, () => [sentence()]),
    };
    const { rows, classes } = synonymSet(shape, isTested, random).benchmark;
    return rows
      .map(({ texts, answer }) => JSON.stringify({ text: texts[0], label: classes[answer] }))
      .join('\n');
  };
  const files = { 'test.jsonl': split(480, true), 'train.jsonl': split(700, false) };
  const inputs = ['test.jsonl', '--train', 'train.jsonl', '--json'];

  it('finds synonyms that the training split never has', () => {
    const cwd = scratch(files);
    const audit = (...flags) => floor(['audit', ...inputs, ...flags], { cwd }).json();
    const found = audit('--embeddings', 'default');
    expect([audit().verdict, found.verdict]).toEqual(['CLEAN', 'LEAKS']);
    const reader = found.probes.find(({ name, adjP }) => name.includes('embedding') && adjP < 0.05);
    expect([reader.name, found.embeddings.model]).toEqual([
      expect.stringMatching(/embedding/),
      'Xenova/all-MiniLM-L6-v2',
    ]);
  });

  it('replays a certificate with no model, and fails it after one vector is edited', () => {
    const cwd = scratch(files);
    const certify = (source) =>
      floor(['certify', ...inputs, '--embeddings', source, '--out', 'out'], { cwd });
    const { digest, replay } = certify('default').json();
    expect(replay).toContain('--embeddings vectors.jsonl');
    expect(certify('out/vectors.jsonl').json().digest).toBe(digest);

    const env = { FLOOR_CACHE: join(cwd, 'empty'), HF_ENDPOINT: 'none:' };
    const verify = (...flags) =>
      floor(['verify', 'out', '--source', 'test.jsonl', '--with', 'train.jsonl', ...flags], { cwd, env });
    expect(verify().status).toBe(0);

    const stored = readFileSync(join(cwd, 'out/vectors.jsonl'), 'utf8');
    const edited = stored.replace(/(?<="vector":")./, (first) => (first === 'A' ? 'B' : 'A'));
    writeFileSync(join(cwd, 'edited.jsonl'), edited);
    const refused = [1, expect.stringMatching(/is not the vectors file/)];
    const given = verify('--with', 'edited.jsonl');
    expect([given.status, given.stdout]).toEqual(refused);
    writeFileSync(join(cwd, 'out/vectors.jsonl'), edited);
    const beside = verify();
    expect([beside.status, beside.stdout]).toEqual(refused);
  });
});

describe('--embeddings', { timeout: 60_000 }, () => {
  it.each([
    ['--embeddings nowhere', /no file or folder "nowhere"/],
    ['--embeddings a.csv', /does not begin as a vectors file/],
    ['--on meaning', /needs vectors.*--embeddings/],
  ])('exits 2 on %s', (flags, cause) => {
    const { status, stderr } = floor(['drift', 'a.csv', ...flags.split(' ')], {
      cwd: scratch({ 'a.csv': ANSWERS }),
    });
    expect([status, stderr]).toEqual([2, expect.stringMatching(cause)]);
  });

  it('says what to install where the CLI is alone', () => {
    const cwd = scratch({ 'a.csv': ANSWERS, 'package.json': '{"type": "module"}' });
    cpSync(new URL('../dist', import.meta.url), join(cwd, 'dist'), { recursive: true });
    const args = ['dist/floor.js', 'drift', 'a.csv', '--embeddings', 'default'];
    const { status, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8', env: {} });
    expect([status, stderr]).toEqual([
      2,
      expect.stringMatching(/@floor\/embeddings, which is not\s+installed/),
    ]);
  });
});
