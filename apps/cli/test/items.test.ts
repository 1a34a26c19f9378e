import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTable, writeCsv } from '@floor/io';
import { describe, expect, it } from 'vitest';
import { floor, scratch } from '../../../tooling/testing/cli.js';
import { dataPath, describeWithData } from '../../../tooling/testing/shared-data.js';

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const tableAt = (name) => readTable({ name, bytes: readFileSync(name) });
const jsonl = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');

/** Fills in cells of a sheet, by the rows' ids. */
async function fill(path, cells) {
  const { columns, rows } = await tableAt(path);
  writeFileSync(
    path,
    writeCsv(
      columns,
      rows.map((row) => ({ ...row, ...cells[row.id] })),
    ),
  );
}

describe('from suspects to a mended set', () => {
  const words = (i) => times(3, (place) => `w${i * 37 + place}`);
  // Each shape's row, the pick that names its key, and the one that every system gives on rows 3 and 5.
  const SHAPES = {
    'options and a letter': [
      (i, key) => ({ question: `q${i}?`, choices: words(i), answer: 'ABC'[key] }),
      (i, key) => 'ABC'[key],
    ],
    'options and a text': [
      (i, key) => ({ question: `q${i}?`, choices: words(i), answer: words(i)[key] }),
      (i, key) => String(key),
    ],
    'a label, twice': [
      (i, key) => ({ text: `t${i * 37} u`, label: key % 2, label_text: ['no', 'yes'][key % 2] }),
      (i, key) => String(key % 2),
    ],
    pairs: [
      (i, key) => ({ right: words(i)[key % 2], wrong: words(i)[1 - (key % 2)] }),
      (i, key) => words(i)[key % 2],
    ],
  };
  const keyOf = (i) => i % 2;
  const setUp = (shape, hasIds = true) => {
    const [rowOf, pickOf] = SHAPES[shape];
    const idOf = (i) => (hasIds ? `q${i}` : i);
    const results = times(4, (system) =>
      times(40, (i) => {
        const isWrong = (system > 0 && [3, 5].includes(i)) || i === 10 + system;
        return {
          task_id: idOf(i),
          solver: `m${system}`,
          choice: pickOf(i, isWrong ? 1 - keyOf(i) : keyOf(i)),
          score: Number(!isWrong),
        };
      }),
    );
    const rows = times(40, (i) => ({ ...(hasIds && { id: idOf(i) }), ...rowOf(i, keyOf(i)) }));
    const cwd = scratch({ 'set.jsonl': jsonl(rows), 'results.jsonl': jsonl(results.flat()) });
    const run = (line) => floor([...line.split(' '), '--json'], { cwd });
    run('items results.jsonl --benchmark set.jsonl --out out');
    const mended = () =>
      readFileSync(join(cwd, 'mended/repaired.jsonl'), 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
    return { cwd, run, rows, rowOf, mended, sheet: join(cwd, 'out/suspects.csv') };
  };
  const REPAIR = 'repair set.jsonl --apply out/suspects.csv --out mended';

  it.each(Object.keys(SHAPES))('rekeys and drops rows of %s, and changes no other', async (shape) => {
    const { cwd, run, rows, rowOf, mended, sheet } = setUp(shape);
    await fill(sheet, { q3: { decision: 'Rekey' }, q5: { decision: 'drop' } });
    expect(run(REPAIR).json()).toMatchObject({ rekeyed: [{ id: 'q3' }], dropped: { ids: ['q5'] } });
    expect(mended()).toEqual(rows.with(3, { id: 'q3', ...rowOf(3, 0) }).toSpliced(5, 1));
    expect(readFileSync(join(cwd, 'mended/card.md'), 'utf8')).toMatch(/\| q3 \|[^]*- q5/);

    const { ranking, rescored } = run(
      'items results.jsonl --benchmark set.jsonl --apply out/suspects.csv',
    ).json();
    expect([ranking[0].name, rescored.scores]).toEqual(['m0', [37 / 39, 38 / 39, 38 / 39, 38 / 39]]);
    expect(rescored.moves[0]).toEqual({ name: 'm0', from: 1, to: 4 });
    expect(run('audit mended/repaired.jsonl --against set.jsonl').json().changes).toMatchObject({
      added: [],
      removed: ['q5'],
      reworded: [],
      relabelled: ['q3'],
    });
  });

  it('takes the same sheet again with a changed mind, where rows go by position', async () => {
    const { run, rows, rowOf, mended, sheet } = setUp('options and a letter', false);
    await fill(sheet, { 'position 3': { decision: 'drop' }, 'position 5': { new_key: 'c' } });
    run(REPAIR);
    expect(run('audit mended/repaired.jsonl --against set.jsonl').json().changes).toMatchObject({
      removed: ['3'],
      relabelled: ['4'],
      matchedBy: 'content',
    });
    expect(run('items results.jsonl --benchmark mended/repaired.jsonl').stderr).toContain(
      'cannot be matched',
    );
    await fill(sheet, { 'position 3': { decision: 'keep' }, 'position 5': { new_key: '' } });
    run(REPAIR);
    expect(mended()).toEqual(rows.with(5, rowOf(5, 2)));
  });

  it.each([
    [{ decision: 'maybe' }, 'must be keep, rekey or drop'],
    [{ decision: 'keep', new_key: 'A' }, 'yet it has a new_key'],
    [{ decision: 'rekey', new_key: 'E' }, 'one of "A", "B"'],
    [{ answer: 'A' }, 'under new_key'],
  ])('refuses %j, and never writes over a sheet that is filled in', async (cells, message) => {
    const { run, sheet } = setUp('options and a letter');
    await fill(sheet, { q3: cells });
    expect(run(REPAIR)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(run('items results.jsonl --benchmark set.jsonl --out out').status).toBe(2);
  });
});

describeWithData('items of public data', () => {
  it('finds the free items, the reliability and the faulty questions of MMLU', async () => {
    const path = (name) => dataPath(`items/mmlu-redux/${name}.csv`);
    const result = floor(['items', path('results'), '--json']).json();
    expect(result).toMatchObject({
      tasks: 2900,
      systems: 14,
      allSolve: 1835,
      noneSolve: 93,
      reliability: { value: expect.closeTo(0.916, 3) },
    });
    const faulty = new Set((await tableAt(path('errors'))).rows.map(({ id }) => id));
    expect(result.suspects.slice(0, 100).filter(({ id }) => faulty.has(id)).length).toBeGreaterThanOrEqual(
      25,
    );
  });

  it('gives the differences between two versions of MED that a join in pandas gives', () => {
    const { changes } = floor([
      'audit',
      dataPath('relations/MED.tsv'),
      '--against',
      dataPath('relations/MED_ver_1.tsv'),
      '--sample',
      '300',
      '--json',
    ]).json();
    expect(changes).toMatchObject({ added: [], removed: [], reworded: { length: 5382 } });
    expect(changes.relabelled.map(Number)).toEqual([5027, 5028, ...times(8, (at) => 5333 + at)]);
  });
});
