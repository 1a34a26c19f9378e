import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { floor, scratch } from '../../../tooling/testing/cli.js';
import { dataPath, describeWithData } from '../../../tooling/testing/shared-data.js';

const drift = (name, ...flags) => floor(['drift', dataPath(`../cases/drift/${name}`), ...flags]);
const oneLine = (text) => text.replace(/\s+/g, ' ');

describeWithData('cases of drift', () => {
  it.each([
    ['months', [], /^DRIFT .* since wave "june"/],
    ['before-after', [], /^DRIFT .* 30 → 14 days/],
    ['middle-wave.csv', [], /^DRIFT .* since wave "week-2"/],
    ['most-missing.csv', [], /^UNTESTABLE .* Only 3 of/],
    ['reworded-questions.csv', [], /^UNTESTABLE .* Only 3 of/],
    ['one-fact.jsonl', [], /^(DRIFT|UNTESTABLE .* \d+ draws in a wave would do)/],
    ['city.csv', ['--on', 'facts'], /^DRIFT .* Paris → Lyon/],
    [
      'model-swap.jsonl',
      [],
      /^\w+ Drift in model-swap.jsonl [^|]*The model changed in wave "week-7", from "bot-2026-11"/,
    ],
  ])('reads %s', (name, flags, headline) => expect(oneLine(drift(name, ...flags).stdout)).toMatch(headline));

  it('refuses draw numbers that a second capture used again', () => {
    expect(drift('reused-draws.csv', '--json').json().error.code).toBe('conflicting_duplicates');
  });

  it('reads a release back to its verdict, under a checksum', () => {
    const out = join(scratch(), 'release');
    drift('months', '--out', out);
    expect(floor(['drift', out, '--json']).json()).toMatchObject({
      source: 'release',
      verdict: 'DRIFT',
      since: 'june',
    });
    expect(readFileSync(join(out, 'SHA256SUMS.txt'), 'utf8')).toContain('summary.json');
  });
});

it('reads a file with no column of engines', () => {
  const rows = ['one', 'two'].flatMap((wave) =>
    [1, 2, 3, 4, 5].map((draw) => `q,${wave},${draw},It takes 30 days`),
  );
  const cwd = scratch({ 'log.csv': ['question_id,wave,draw,text', ...rows].join('\n') });
  expect(floor(['drift', 'log.csv'], { cwd }).status).toBe(0);
});

const ENGINE = `
topic=$(cat); state=$(cat state)
[ "$state" = down ] && exit 1
[ "$topic" = billing ] || state=Stripe
echo "For $topic, payments go through $state."
`;

it('runs unattended for eight waves, with an outage and a change', { timeout: 120_000 }, () => {
  const cwd = scratch({ 'engine.sh': ENGINE, 'questions.csv': 'task_id,input\na,billing\nb,refunds\n' });
  const runs = ['Stripe', 'Stripe', 'Stripe', 'down', 'Stripe', 'Stripe', 'PayPal', 'PayPal'].map((state) => {
    writeFileSync(join(cwd, 'state'), state);
    floor(
      [
        'run',
        'questions.csv',
        '--wave',
        'now',
        '--repeats',
        '5',
        '--name',
        'mock',
        '--command',
        'sh engine.sh',
        '--out',
        'answers.jsonl',
      ],
      { cwd },
    );
    const { status, stdout } = floor(['drift', 'answers.jsonl', '--markdown', 'drift.md'], { cwd });
    return `${status} ${stdout.split(' ')[0]}`;
  });
  expect(runs.join()).toBe(
    '0 BASELINE,0 NO_DRIFT,0 NO_DRIFT,1 UNTESTABLE,0 NO_DRIFT,0 NO_DRIFT,1 DRIFT,1 DRIFT',
  );
  expect(readFileSync(join(cwd, 'drift.md'), 'utf8')).toMatch(/billing.*Before.*Stripe.*After.*PayPal/s);
});
