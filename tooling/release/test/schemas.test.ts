import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, it } from 'vitest';
import { floor, ROOT, scratch } from '../../testing/cli.js';

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

function faultsOf(schema: string, value: unknown) {
  const ajv = new Ajv2020({ validateFormats: false, allowUnionTypes: true });
  const validate = ajv.compile(JSON.parse(read(`schemas/${schema}.json`)));
  return [value].flat().flatMap((each) => (validate(each) ? [] : validate.errors));
}

function recordsOf(path: string) {
  if (path.endsWith('.json')) return JSON.parse(read(path));
  const lines = read(path).trim().split(/\r?\n/);
  if (path.endsWith('.jsonl')) return lines.map((line) => JSON.parse(line));
  const [columns, ...rows] = lines.map((line) => line.split(','));
  return rows.map((row) =>
    Object.fromEntries(row.map((cell, i) => [columns[i], /^\d+$/.test(cell) ? +cell : cell])),
  );
}

it.each([
  ['benchmark-row', 'certify/pairs.json'],
  ['run-log-row', 'lift/support-agent.runs.jsonl'],
  ['task', 'lift/pack.jsonl'],
  ['task', 'lift/quiz.jsonl'],
  ['pack-lock', 'lift/quiz.jsonl.lock.json'],
  ['judgment', 'judge/judgments.csv'],
  ['judgment', 'judge/labels.csv'],
  ['plan', 'judge/plan.json'],
  ['plan-lock', 'judge/plan.lock.json'],
  ['observation', 'drift/answers.jsonl'],
])('%s takes examples/%s, and refuses a stranger', (schema, path) => {
  expect(faultsOf(`inputs/${schema}`, recordsOf(`examples/${path}`))).toEqual([]);
  expect(faultsOf(`inputs/${schema}`, { item: 1 })).not.toEqual([]);
});

it('the results of the examples are valid', () => {
  const cwd = scratch();
  cpSync(join(ROOT, 'examples'), cwd, { recursive: true });
  const resultOf = (line: string) => floor([...line.split(' '), '--json'], { cwd }).json();
  const { audit, lift, judge, drift } = resultOf('demo');
  const results = {
    audit,
    lift,
    judge,
    drift,
    certify: resultOf('certify certify/claims.jsonl --out out'),
    verify: resultOf('verify out/certificate.json --source certify/quiz.csv'),
    run: resultOf('run lift/pack.jsonl --out runs.jsonl'),
    'freeze-pack': resultOf('freeze pack lift/pack.jsonl'),
    'freeze-plan': resultOf('freeze plan judge/plan.json'),
  };
  for (const [name, result] of Object.entries(results)) {
    expect(faultsOf(`results/${name}`, result), name).toEqual([]);
    expect(faultsOf(`results/${name}`, { ...result, warnings: undefined }), name).not.toEqual([]);
  }
});

it("the CI guide's config file suits both its schema and the command", () => {
  const [, config] = /```json\n([^]*?)```/.exec(read('docs/guides/ci.md'));
  expect(faultsOf('config/judge', JSON.parse(config))).toEqual([]);
  expect(faultsOf('config/judge', { bar: 'high' })).not.toEqual([]);
  const path = join(scratch({ 'floor.json': config }), 'floor.json');
  const { bar } = floor(['judge', 'examples/judge/judgments.csv', '--config', path, '--json']).json();
  expect(bar.value).toBe(JSON.parse(config).bar);
});
