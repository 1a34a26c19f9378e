import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished } from 'vitest';
import { CLI, floor, ROOT, scratch } from '../../../tooling/testing/cli.js';

const rows = (stem, count = 24) =>
  Array.from(
    { length: count },
    (_, i) => `${JSON.stringify({ text: `${stem} ${i % 2 ? 'up' : 'down'} w${i}`, label: i % 2 })}\n`,
  ).join('');

function workspace(files = {}) {
  const cwd = scratch();
  const write = (name, content) => {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  const contents = (folder) =>
    Object.fromEntries(
      readdirSync(join(cwd, folder), { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ parentPath, name }) => [
          relative(join(cwd, folder), join(parentPath, name)),
          readFileSync(join(parentPath, name), 'utf8'),
        ]),
    );
  return { cwd, write, read, contents, run: (line) => floor(line.split(' '), { cwd }) };
}

/** Runs a command that is killed before its `step`th change to the disk. It says whether it was. */
function killedAt(step, line, cwd) {
  const hook = `import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module'; let left = ${step};
    for (const name of ['writeFileSync', 'renameSync', 'rmSync']) { const real = fs[name];
      fs[name] = (...args) => (left-- === 0 && process.kill(process.pid, 'SIGKILL'), real(...args)); }
    syncBuiltinESMExports();`;
  const args = [
    '--import',
    `data:text/javascript,${encodeURIComponent(hook)}`,
    CLI,
    ...line.split(' '),
    '--jobs',
    '1',
  ];
  return spawnSync(process.execPath, args, { cwd }).signal === 'SIGKILL';
}

function expectRefusal({ status, stderr }, ...named) {
  for (const name of named) expect(stderr).toContain(name);
  expect(status).toBe(2);
}

describe('certify', () => {
  const SETS = {
    'a/test-0.jsonl': rows('a'),
    'a/test-1.jsonl': rows('aa'),
    'b/test-0.jsonl': rows('b'),
    'c.jsonl': rows('c'),
  };

  it.each([
    ['a', { 'out/test-0.jsonl': rows('theirs') }],
    ['a', { 'out/data/test-00000-of-00001.jsonl': rows('theirs') }],
    ['c.jsonl', { 'out/certified.xlsx': 'mine', 'out/removed.json': '[]' }],
  ])('%s refuses files that are not its own, unless forced (%#)', (source, theirs) => {
    const { run, contents } = workspace({ ...SETS, ...theirs });
    const before = contents('out');
    expectRefusal(run(`certify ${source} --out out`), ...Object.keys(before));
    expect(contents('out')).toEqual(before);
    expect(run(`certify ${source} --out out --force`).status).toBe(1);
  });

  it("leaves only the second data set's files, and the user's", () => {
    const { run, contents } = workspace({ ...SETS, 'out/notes.txt': 'mine', 'fresh/notes.txt': 'mine' });
    for (const source of ['a', 'b', 'c.jsonl']) {
      run(`certify ${source} --out out`);
      run(`certify ${source} --out fresh-${source}`);
      expect(Object.keys(contents('out')).sort()).toEqual(
        [...Object.keys(contents(`fresh-${source}`)), 'notes.txt'].sort(),
      );
    }
  });

  it('refuses its own file once it is edited, and keeps words that were added to its card', () => {
    const { run, read, write } = workspace(SETS);
    run('certify a --out out');
    write('out/README.md', `${read('out/README.md')}\nMy words.\n`);
    for (const source of ['b', 'c.jsonl'])
      expect([run(`certify ${source} --out out`).status, read('out/README.md')]).toEqual([
        1,
        expect.stringContaining('My words.'),
      ]);
    write('out/kept-ids.txt', 'edited');
    expectRefusal(run('certify b --out out'), 'Changed since', 'kept-ids.txt');
  });

  it('removes nothing outside the folder that a record names', () => {
    const { run, read, write } = workspace(SETS);
    run('certify c.jsonl --out out');
    write('mine.txt', read('out/kept-ids.txt'));
    write(
      'out/.floor-written.json',
      read('out/.floor-written.json').replace('"kept-ids.txt"', '"../mine.txt"'),
    );
    run('certify c.jsonl --out out --force');
    expect(read('mine.txt')).toBe(read('out/kept-ids.txt'));
  });

  it('has one writer at a time', async () => {
    const { cwd, run } = workspace(SETS);
    const first = spawn(process.execPath, [CLI, 'certify', '-', '--out', 'out'], { cwd });
    onTestFinished(() => void first.kill());
    while (!existsSync(join(cwd, 'out')) || readdirSync(join(cwd, 'out')).length === 0) await sleep(20);
    expectRefusal(run('certify c.jsonl --out out'), 'Another run');
    first.stdin.end(rows('d'));
    expect(await once(first, 'exit')).toEqual([1, null]);
  });

  it('leaves the old result or the new one after a kill at any step', () => {
    const { cwd, run, contents } = workspace(SETS);
    run('certify a --out old');
    run('certify b --out new');
    const visible = (folder) =>
      Object.entries(contents(folder)).filter(([name]) => !/^\.|certificate|README/.test(name));
    const found = new Set();
    for (let step = 0, killed = true; killed; step++) {
      rmSync(join(cwd, 'out'), { recursive: true, force: true });
      cpSync(join(cwd, 'old'), join(cwd, 'out'), { recursive: true });
      killed = killedAt(step, 'certify b --out out', cwd);
      const isNew = run('verify out --source b --jobs 1').status === 0;
      found.add(isNew);
      expect(visible('out')).toEqual(visible(isNew ? 'new' : 'old'));
      run('certify b --out out --jobs 1');
      expect(Object.keys(contents('out'))).toEqual(Object.keys(contents('new')));
    }
    expect([...found]).toEqual([false, true]);
  });
});

describe('repair', () => {
  const APPLY = 'repair set.jsonl --apply out/worksheet.csv --out out --n-perm 19';

  /** One round is folded in, and the second is in the worksheet. */
  function inSecondRound() {
    const space = workspace({ 'set.jsonl': rows('claim', 60) });
    const edit = (word) =>
      space.write('out/worksheet.csv', space.read('out/worksheet.csv').replace(/claim (up|down)/, word));
    space.run('repair set.jsonl --out out --n-perm 19');
    space.write('first.json', space.read('out/repair.json'));
    edit('FIRST');
    space.run(APPLY);
    edit('SECOND');
    return {
      ...space,
      edits: (folder = 'out') =>
        space
          .read(`${folder}/repaired.jsonl`)
          .match(/FIRST|SECOND/g)
          .sort(),
    };
  }

  it.each([
    ['no repair.json', ({ cwd }) => rmSync(join(cwd, 'out/repair.json')), 'repair.json'],
    [
      'an older repair.json',
      ({ read, write }) => write('out/repair.json', read('first.json')),
      'repair.json',
    ],
    [
      'an edited repaired file',
      ({ read, write }) => write('out/repaired.jsonl', `${read('out/repaired.jsonl')}\n`),
      'repaired.jsonl',
    ],
  ])('refuses a round with %s', (_, spoil, named) => {
    const space = inSecondRound();
    spoil(space);
    const before = space.contents('out');
    expectRefusal(space.run(APPLY), named);
    expect(space.contents('out')).toEqual(before);
  });

  it('refuses a worksheet that was taken from its earlier rounds, until it has the repaired file', () => {
    const { run, read, write, edits } = inSecondRound();
    write('mailed.csv', read('out/worksheet.csv'));
    expectRefusal(run('repair set.jsonl --apply mailed.csv --out other'), 'repair.json');
    run('repair out/repaired.jsonl --apply mailed.csv --out other');
    expect(edits('other')).toEqual(['FIRST', 'SECOND']);
  });

  it('refuses to write over edits that it was not given', () => {
    const { cwd, run, read, write } = inSecondRound();
    write('out/copy.csv', read('out/worksheet.csv').replace('SECOND', 'THIRD'));
    expectRefusal(run(APPLY.replace('worksheet', 'copy')), 'worksheet.csv');
    for (const name of ['repair.json', 'worksheet.csv']) rmSync(join(cwd, 'out', name));
    expectRefusal(run('repair set.jsonl --out out'), 'repaired.jsonl');
  });

  it('loses no edit after a kill at any step', () => {
    const { cwd, run, edits } = inSecondRound();
    cpSync(join(cwd, 'out'), join(cwd, 'start'), { recursive: true });
    let step = 0;
    for (let killed = true; killed; step++) {
      rmSync(join(cwd, 'out'), { recursive: true });
      cpSync(join(cwd, 'start'), join(cwd, 'out'), { recursive: true });
      killed = killedAt(step, APPLY, cwd);
      expect([run(`${APPLY} --jobs 1`).status, edits()]).toEqual([1, ['FIRST', 'SECOND']]);
    }
    expect(step).toBeGreaterThan(10);
  });
});

describe('a folder with no record of its files', () => {
  function stored() {
    const space = workspace();
    cpSync(join(ROOT, 'apps/cli/test/stored/e056e8c'), space.cwd, { recursive: true });
    return space;
  }

  it.each([
    ['certify quiz.csv --out balanced', 'balanced/certified.csv'],
    ['certify quiz.csv --out propensity', 'propensity/test/part-1.jsonl'],
    ['repair quiz.csv --apply repair/worksheet.csv --out repair', 'repair/repaired.csv'],
    ['drift answers.jsonl --out drift', 'drift/cells.csv'],
  ])('is used again by %s, unless a file was edited', (line, file) => {
    const clean = stored();
    expect(clean.run(line).status).toBeLessThan(2);
    expect(existsSync(join(clean.cwd, 'propensity/test'))).toBe(!line.endsWith('propensity'));
    const { run, read, write } = stored();
    write(file, read(file).replace(/(\n[^\n]*?)[a-z]{4}(?=[ ,])/, '$1edit'));
    const { status } = run(line);
    expect([status, read(file)]).toEqual([
      file.includes('part-1') ? status : 2,
      expect.stringContaining('edit'),
    ]);
  });
});

it('writes an id that looks like a formula as text, and joins it again', () => {
  const ids = Array.from({ length: 24 }, (_, i) => `=${i}+1`);
  const { run, read } = workspace({
    'set.csv': `id,text,label\n${ids.map((id, i) => `${id},claim ${i},${i % 2}\n`).join('')}`,
    'log.csv': `task_id,solver,score\n${ids.map((id) => `${id},m,1\n${id},floor:noop,0\n`).join('')}`,
  });
  run('audit set.csv --id-key id --emit-weights weights.csv');
  expect(read('weights.csv')).toContain(`\n"'=1+1",`);
  expect(run('lift log.csv --weights weights.csv').stdout).toMatch(/weighted/i);
});
