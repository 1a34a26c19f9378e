import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { floor, scratch } from '../../../tooling/testing/cli.js';
import { dataPath, describeWithData } from '../../../tooling/testing/shared-data.js';

const casePath = (name) => dataPath(`../cases/benchmarks/${name}`);
const audited = (path, ...flags) => floor(['audit', path, '--json', ...flags]).json();

describeWithData('sets that a relation gives away', () => {
  it.each([
    ['temporal_sequences.json', 0.98],
    ['web_of_lies.json', 0.9],
    ['hyperbaton.json', 0.93],
    ['MED.tsv', 0.75],
  ])('%s leaks, with a blind accuracy of at least %d', (name, least) => {
    const { verdict, blind } = audited(dataPath(`relations/${name}`));
    expect(verdict).toBe('LEAKS');
    expect(blind.accuracy).toBeGreaterThanOrEqual(least);
  });

  it('does not uphold the certificate of temporal_sequences', () => {
    const source = dataPath('relations/temporal_sequences.json');
    const run = floor([
      'verify',
      casePath('temporal-sequences.certificate.json'),
      '--source',
      source,
      '--json',
    ]);
    expect([run.status, run.json().verdict]).toEqual([1, 'NOT_UPHELD']);
  });
});

describeWithData('cases of benchmarks', () => {
  it.each([
    ['giveaways-word.csv', 'marks'],
    ['test-in-train', 'recall_exact'],
  ])('%s leaks, by %s', (name, reader) => {
    expect(audited(casePath(name))).toMatchObject({ verdict: 'LEAKS', worst: { name: reader } });
  });

  it('takes two words in another order for a copy', () => {
    expect(audited(casePath('short-rewordings.csv')).verdict).not.toBe('LEAKS');
  });

  it('asks which columns a model sees, where one that it left out gives the label away', () => {
    const { status, stderr } = floor(['audit', casePath('cue-in-unread-column.csv')]);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/"model_answer".*--text-key/s)]);
  });

  it('joins weights to a log by the file’s own ids', () => {
    const weights = join(scratch(), 'weights.csv');
    audited(casePath('shuffled-ids.csv'), '--emit-weights', weights);
    expect(readFileSync(weights, 'utf8')).toMatch(/^task_id,weight/);
    const flags = ['--baseline', 'honest', '--candidate', 'cue-follower', '--weights', weights, '--json'];
    expect(floor(['compare', casePath('shuffled-ids.log.csv'), ...flags]).json().verdict).toBe('WORSE');
  });
});
