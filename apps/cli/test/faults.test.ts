import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  cpSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished } from 'vitest';
import { CLI, floor, ROOT, scratch } from '../../../tooling/testing/cli.js';

const example = (path) => join(ROOT, 'examples', path);
const ANSWERS = example('drift/answers.jsonl');
const RUNS = example('lift/support-agent.runs.jsonl');
const PACK = example('lift/pack.jsonl');
const lines = (count, row) => Array.from({ length: count }, (_, i) => `${JSON.stringify(row(i))}\n`).join('');

/** Every file below a folder, hidden ones included. */
const contents = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => [join(parentPath, name), readFileSync(join(parentPath, name), 'utf8')]),
  );

function expectEnding({ status, stderr }, expected, message) {
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at |bug in Floor/m);
  expect(status).toBe(expected);
}

function launch(args, cwd, nodeFlags: string[] = []) {
  const child = spawn(process.execPath, [...nodeFlags, CLI, ...args], { cwd });
  onTestFinished(() => void child.kill('SIGKILL'));
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));
  return { child, ended: once(child, 'close').then(([status]) => ({ status, stderr })) };
}

/** Runs a shell line in which "$@" is the command. */
const inShell = (line, args, cwd) =>
  spawnSync('sh', ['-c', line, 'sh', process.execPath, CLI, ...args], { cwd, encoding: 'utf8' });

const preload = (code) => ['--require', join(scratch({ 'preload.cjs': code }), 'preload.cjs')];

describe('Ctrl-C', () => {
  // More than a pipe holds: once it is written, the command is reading.
  const BLANK = '\n'.repeat(1 << 20);
  const write = (stream, text) => new Promise((resolve) => stream.write(text, resolve));
  const score = (i) => ((i * 7919) % 1009) / 1009;

  // Each would compute for far longer than the second that it is given.
  it.each([
    [
      'lift',
      ['--resamples', '1000000'],
      lines(15_000, (i) => ({
        task_id: Math.floor(i / 3),
        solver: ['a', 'floor:x', 'floor:y'][i % 3],
        score: score(i) ** (1 + (i % 3)),
        derived: i % 3 > 0,
      })),
    ],
    [
      'judge',
      ['--resamples', '100000', '--scale', '0-1'],
      lines(50_000, (i) => ({ item: i, system: 'a', score: score(i), reference_score: score(i + 1) })),
    ],
    [
      'drift',
      [],
      lines(40_000, (i) => ({
        question_id: i % 40,
        engine: 'e',
        wave: i < 20_000 ? 'a' : 'b',
        draw: i,
        text: `w${i % 97} w${i % 89} w${i % 83}`,
      })),
    ],
  ])('stops %s in the middle of its work, and leaves the earlier page', async (command, flags, input) => {
    const cwd = scratch({ 'page.html': 'earlier' });
    const before = contents(cwd);
    const { child, ended } = launch([command, '-', ...flags, '--html', 'page.html'], cwd);
    await write(child.stdin, input);
    child.stdin.end();
    await sleep(1000);
    child.kill('SIGINT');
    expectEnding(await ended, 130, /^floor: Interrupted\.\n$/);
    expect(contents(cwd)).toEqual(before);
  });

  it.each([
    ['SIGINT', 130, /Interrupted/],
    ['SIGTERM', 143, /Terminated/],
  ] as const)('%s ends a wait on stdin', async (signal, status, message) => {
    const { child, ended } = launch(['audit', '-'], scratch());
    await write(child.stdin, BLANK);
    child.kill(signal);
    expectEnding(await ended, status, message);
  });

  it.runIf(process.platform === 'linux')('ends a wait on a named pipe', async () => {
    const cwd = scratch();
    spawnSync('mkfifo', ['pipe'], { cwd });
    const { child, ended } = launch(['lift', 'pipe'], cwd);
    const writer = spawn('sh', ['-c', 'exec cat > pipe'], { cwd });
    onTestFinished(() => void writer.kill());
    await write(writer.stdin, BLANK);
    child.kill('SIGINT');
    expectEnding(await ended, 130, /Interrupted/);
  });
});

describe('a lost thread', () => {
  const inPool = (code) =>
    preload(`const { isMainThread, workerData } = require('node:worker_threads');
      if (!isMainThread && !workerData) { ${code} }`);

  it.each([
    ['is killed', 'process.exit(9)', /worker thread stopped \(status 9\)/],
    ['fills its heap', 'for (const kept = []; ; ) kept.push(Array(1e4).fill(0.5));', /out of memory/],
  ])('ends the run if a worker %s', async (_, code, message) => {
    const cwd = scratch({ 'certificate.json': 'earlier' });
    const before = contents(cwd);
    const args = ['certify', example('certify/pairs.json'), '--out', '.', '--force', '--jobs', '2'];
    expectEnding(await launch(args, cwd, ['--max-old-space-size=64', ...inPool(code)]).ended, 3, message);
    expect(contents(cwd)).toEqual(before);
  });

  it('explains a file that is within the limits but too large for the heap', async () => {
    const cwd = scratch({
      'runs.jsonl': lines(400_000, (i) => ({ task_id: `t${i}`, solver: 'a', score: 1 })),
    });
    const { ended } = launch(['lift', 'runs.jsonl'], cwd, ['--max-old-space-size=24']);
    expectEnding(await ended, 3, /out of memory.*--max-old-space-size/);
  });
});

describe('a full disk', () => {
  const withRoomFor = (blocks) => `ulimit -f ${blocks}; exec "$@"`;

  it('leaves every earlier file, though the first new ones fitted', () => {
    const cwd = scratch({ 'cells.csv': 'earlier', 'summary.json': 'earlier', 'page.html': 'earlier' });
    const before = contents(cwd);
    const args = ['drift', ANSWERS, '--out', '.', '--force', '--html', 'page.html'];
    expectEnding(inShell(withRoomFor(40), args, cwd), 2, /It cannot be written: the file is larger/);
    expect(contents(cwd)).toEqual(before);
  });

  it('is reported when it cuts off the printed result', () => {
    const ending = inShell(`${withRoomFor(1)} > result.json`, ['lift', RUNS, '--json'], scratch());
    expectEnding(ending, 2, /stdout: It cannot be written/);
  });

  it("leaves a run's log with whole rows, ready to be resumed", () => {
    const cwd = scratch();
    expectEnding(inShell(withRoomFor(5), ['run', PACK], cwd), 2, /runs\.jsonl: It cannot be written/);
    expect(readdirSync(cwd)).toEqual(['runs.jsonl']);
    expect(readFileSync(join(cwd, 'runs.jsonl'), 'utf8')).toMatch(/\}\n$/);
  });
});

it('refuses a read-only folder before it reads anything', () => {
  // Root may write anywhere, so the child becomes another user, with a copy of the CLI that it can reach.
  const cwd = scratch({ 'package.json': '{"type": "module"}' });
  cpSync(dirname(CLI), join(cwd, 'cli'), { recursive: true });
  chmodSync(cwd, 0o755);
  mkdirSync(join(cwd, 'locked'), 0o555);
  const asNobody = preload('if (process.getuid() === 0) process.setuid(65534);');
  const args = [...asNobody, 'cli/floor.js', 'drift', 'absent.jsonl', '--out', 'locked/drift'];
  const ending = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  expectEnding(ending, 2, /locked\/drift: It cannot be written: permission is denied/);
  expect(readdirSync(join(cwd, 'locked'))).toEqual([]);
});

it('ends with 141 on a closed pipe', async () => {
  const { child, ended } = launch(['lift', RUNS], scratch());
  child.stdout.destroy();
  expectEnding(await ended, 141, /pipe closed/);
});

describe('an output', () => {
  it.each([
    ['lift', RUNS, '--markdown'],
    ['run', PACK, '--out'],
  ])('of %s never lands on an input, by any path or link', (command, source, flag) => {
    const cwd = scratch({ 'input.jsonl': readFileSync(source) });
    symlinkSync('input.jsonl', join(cwd, 'soft'));
    linkSync(join(cwd, 'input.jsonl'), join(cwd, 'hard'));
    const before = contents(cwd);
    for (const [input, output] of [
      ['input.jsonl', 'soft'],
      ['soft', 'hard'],
      ['-', './input.jsonl'],
    ]) {
      const ending = inShell('exec "$@" < input.jsonl', [command, input, flag, output], cwd);
      expectEnding(ending, 2, /will not be overwritten|needs a file of its own/);
    }
    expect(contents(cwd)).toEqual(before);
  });

  it('that is in the way goes by force, but not the file that it links to', () => {
    const cwd = scratch({
      'mine.csv': 'mine',
      'rows.jsonl': lines(12, (i) => ({ text: `claim ${i}`, label: i % 2 })),
    });
    mkdirSync(join(cwd, 'out'));
    symlinkSync('../mine.csv', join(cwd, 'out/certified.csv'));
    writeFileSync(join(cwd, 'out/certified.tsv'), 'earlier');
    expect(floor(['certify', 'rows.jsonl', '--out', 'out', '--force'], { cwd }).status).toBe(1);
    expect(readdirSync(join(cwd, 'out')).filter((name) => /^certified\..sv$/.test(name))).toEqual([]);
    expect(readFileSync(join(cwd, 'mine.csv'), 'utf8')).toBe('mine');
  });
});
