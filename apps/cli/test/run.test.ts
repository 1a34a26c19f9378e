import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { floor, scratch } from '../../../tooling/testing/cli.js';

const lines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
const ECHO_PACK = lines(
  Array.from({ length: 12 }, (_, i) => ({ task_id: i, input: `w${i}`, target: `w${i}` })),
);

function folderWith(files) {
  const cwd = scratch(files);
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  return {
    cwd,
    read,
    run: (...args) => floor(args, { cwd }),
    rows: () =>
      read('runs.jsonl')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
  };
}

it('goes from a frozen pack to a lift, and refuses what differs from the lock', () => {
  const { cwd, run, read, rows } = folderWith({ 'pack.jsonl': ECHO_PACK });
  const refusal = (...args) => {
    const { status, stderr } = run(...args);
    return status === 2 ? stderr : `exit ${status}`;
  };
  expect(run('freeze', 'pack', 'pack.jsonl', '--solver', 'echo=2').status).toBe(0);
  expect(run('run', 'pack.jsonl').status).toBe(0);
  expect(run('run', 'pack.jsonl', '--command', 'cat', '--name', 'echo').status).toBe(0);
  const lifted = run('lift', 'runs.jsonl', '--pack', 'pack.jsonl', '--json');
  expect(lifted.status).toBe(0);
  expect(lifted.json().solvers).toMatchObject([
    { name: 'echo', rows: 24, tier: 'lift', lift: { value: expect.closeTo(11 / 12, 9) } },
  ]);

  writeFileSync(
    join(cwd, 'fewer.jsonl'),
    lines(rows().filter((row) => row.solver !== 'echo' || row.task_id === '0')),
  );
  expect(run('lift', 'fewer.jsonl', '--pack', 'pack.jsonl', '--json').json().solvers).toMatchObject([
    { tasks: 12, scored: 1, meetsBar: false },
  ]);
  writeFileSync(join(cwd, 'more.jsonl'), lines([...rows(), rows().at(-1)]));
  expect(run('lift', 'more.jsonl', '--pack', 'pack.jsonl', '--json').json().solvers).toMatchObject([
    { obstacle: 'broken_lock', lift: null },
  ]);

  const log = read('runs.jsonl');
  expect(refusal('run', 'pack.jsonl', '--repeats', '3')).toContain('frozen at 1');
  expect(refusal('run', 'pack.jsonl', '--scorer', 'contains')).toContain('--scorer differs');
  expect(refusal('run', 'pack.jsonl', '--command', 'cat -', '--name', 'echo')).toContain(
    'a different solver named echo',
  );
  expect(refusal('freeze', 'pack', 'pack.jsonl')).toContain('already frozen');
  appendFileSync(join(cwd, 'pack.jsonl'), '{"task_id":99,"input":"x","target":"x"}\n');
  expect(refusal('run', 'pack.jsonl')).toContain('has changed since it was frozen');
  expect(run('freeze', 'pack', 'pack.jsonl', '--force').status).toBe(0);
  expect(refusal('run', 'pack.jsonl')).toContain('The log is of another pack');
  expect(read('runs.jsonl')).toBe(log);
});

it('gives a command its task on stdin only, and logs a failure or a hang as no score', () => {
  const inputs = ['$(touch made) `touch made`', 'fail', 'hang'];
  const { cwd, run, rows } = folderWith({
    'pack.jsonl': lines(inputs.map((input) => ({ task_id: input, input, target: input }))),
    'solver.sh':
      'task=$(cat); case $task in fail) echo broke >&2; exit 3;; hang) sleep 60;; *) echo "$task";; esac',
  });
  expect(
    run('run', 'pack.jsonl', '--command', 'sh solver.sh', '--timeout', '2', '--concurrency', '1').status,
  ).toBe(1);
  expect(rows()).toMatchObject([
    { score: 1 },
    { score: null, error: expect.stringContaining('broke') },
    { score: null, error: expect.stringContaining('timed out') },
  ]);
  expect(existsSync(join(cwd, 'made'))).toBe(false);
});

it('scores by a command, and never runs one that only a lock names', () => {
  const { run, rows } = folderWith({ 'pack.jsonl': ECHO_PACK });
  const scorer = ['--scorer-command', 'grep -q sorry && echo 0.5 || echo 0'];
  run('freeze', 'pack', 'pack.jsonl', ...scorer);
  expect(run('run', 'pack.jsonl').stderr).toContain('Give it again');
  run('run', 'pack.jsonl', '--floor', 'noop', '--floor', 'refuse', ...scorer);
  expect(new Set(rows().map(({ solver, score }) => `${solver} ${score}`))).toEqual(
    new Set(['floor:noop 0', 'floor:refuse 0.5']),
  );
});

it('runs a benchmark with its question hidden', () => {
  const csv = 'question,A,B,C,answer\nSecret one?,red,green,blue,B\nSecret two?,cat,dog,eel,C\n';
  const { run, rows } = folderWith({ 'quiz.csv': csv });
  expect(
    run(
      'run',
      'quiz.csv',
      '--command',
      'grep -q Secret && echo A || echo B',
      '--name',
      'm',
      '--hide-question',
      '--concurrency',
      '1',
    ).status,
  ).toBe(0);
  const shared = { solver: 'floor:blind-m', choice: 1, pack: createHash('sha256').update(csv).digest('hex') };
  expect(rows()).toMatchObject([
    { task_id: '0', score: 1, ...shared },
    { task_id: '1', score: 0, ...shared },
  ]);
});

it('adds to no file that is not a log', () => {
  const { run, read } = folderWith({
    'pack.jsonl': ECHO_PACK,
    'copy.jsonl': ECHO_PACK,
    'notes.txt': 'my notes',
  });
  for (const out of ['pack.jsonl', 'copy.jsonl', 'notes.txt']) {
    const before = read(out);
    expect([run('run', 'pack.jsonl', '--out', out).status, read(out)]).toEqual([2, before]);
  }
});

it('counts only the planned repeats when the log holds more', () => {
  const { run } = folderWith({ 'pack.jsonl': ECHO_PACK });
  const failing = (repeats) =>
    run('run', 'pack.jsonl', '--command', 'exit 1', '--repeats', repeats, '--json');
  expect(failing('2').json().solvers).toMatchObject([{ planned: 24, errors: 24 }]);
  expect(failing('1').json().solvers).toMatchObject([{ planned: 12, resumed: 12, errors: 12 }]);
});
