import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { floor, scratch } from '../../../tooling/testing/cli.js';
import { flagValues } from '../src/flag-values.js';

const LOG = 'examples/lift/support-agent.runs.jsonl';

function configWith(content: unknown) {
  const folder = scratch({ 'floor.json': JSON.stringify(content) });
  return { folder, path: join(folder, 'floor.json') };
}

it('takes flags from the file, lets typed ones win, and starts paths from its folder', () => {
  const { folder, path } = configWith({ $schema: 'any', bar: 0.9, seed: 5, json: true, markdown: 'lift.md' });
  const { status, json } = floor(['lift', LOG, '--config', path, '--seed', '6']);
  expect(status).toBe(1);
  expect(json().settings).toMatchObject({ bar: 0.9, seed: 6 });
  expect(existsSync(join(folder, 'lift.md'))).toBe(true);
});

it('names the file and every fault in it', () => {
  const { path } = configWith({ barr: 1, seed: -1, floor: 'worst', json: 'yes' });
  const { status, stdout, stderr } = floor(['lift', LOG, '--config', path]);
  expect([status, stdout]).toEqual([2, '']);
  for (const part of [path, 'barr', '--seed', '--floor', '--json']) expect(stderr).toContain(part);
});

it('never overwrites the config file', () => {
  const { path } = configWith({ markdown: 'floor.json' });
  expect(floor(['lift', LOG, '--config', path]).status).toBe(2);
  expect(readFileSync(path, 'utf8')).toBe('{"markdown":"floor.json"}');
});

const FLAGS = [
  { flags: '--text-key <key>', name: '--text-key', key: 'textKey', type: 'list' },
  { flags: '--no-header', name: '--no-header', key: 'header' },
  { flags: '--stopwords <file>', name: '--stopwords', key: 'stopwords' },
];
const valuesOf = (content: unknown) =>
  flagValues(FLAGS, { name: '/data/floor.json', bytes: new TextEncoder().encode(JSON.stringify(content)) });

it.each([
  [{ 'text-key': ['a', 2] }, { textKey: ['a', '2'] }],
  [{ textKey: 'a' }, { textKey: ['a'] }],
  [{ 'no-header': true }, { header: false }],
  [{ header: false }, { header: false }],
  [{ stopwords: 'words.txt' }, { stopwords: '/data/words.txt' }],
  [{ stopwords: 'none' }, { stopwords: 'none' }],
])('reads %j', (content, values) => {
  expect(valuesOf(content)).toEqual(values);
});

it('takes a source for a path only if it lies beside the file', () => {
  const folder = scratch({ 'vectors.jsonl': '' });
  const flags = [{ flags: '--embeddings <source>', name: '--embeddings', key: 'embeddings' }];
  const read = (embeddings) =>
    flagValues(flags, {
      name: join(folder, 'floor.json'),
      bytes: Buffer.from(JSON.stringify({ embeddings })),
    });
  expect(read('vectors.jsonl')).toEqual({ embeddings: join(folder, 'vectors.jsonl') });
  expect(read('owner/model')).toEqual({ embeddings: 'owner/model' });
});

it('refuses a file that is not one object', () =>
  expect(() => valuesOf(['--json'])).toThrow('one JSON object'));
