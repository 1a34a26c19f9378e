import { inspectArchive } from '@floor/lift';
import { renderHtml, renderText } from '@floor/report';
import { describe, expect, it } from 'vitest';
import { readRunLogs, runLift } from '../src/lift/index.js';

const file = (name, text) => ({ name, bytes: Buffer.from(text) });
const json = (name, value) => file(name, JSON.stringify(value));
const lines = (name, rows) => file(name, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
const scores = async (files, options = {}) =>
  (await readRunLogs([files].flat(), options)).rows.map(({ score }) => score);
const codes = ({ warnings }) => warnings.map(({ code }) => code);

describe('a table', () => {
  it('never reads a missing score as 0', async () => {
    const csv =
      'Task ID;Model;Correct;error\n1;m;0,5;\n2;m;TRUE;\n3;m;fail;\n4;m;;\n5;m;NA;\n6;m;0;rate limit\n';
    expect(await scores(file('a.csv', csv))).toEqual([0.5, 1, 0, null, null, null]);
  });

  it('names every faulty row', async () => {
    const csv = 'task_id,solver,score,timestamp\n1,m,good,\n,m,1,\n3,m,1,2026-02-30T00:00:00Z\n';
    await expect(scores(file('a.csv', csv))).rejects.toThrow(
      /a.csv, row 1, column "score".*\n.*row 2.*\n.*row 3/,
    );
  });

  it('asks where two columns could be the score, and refuses a key that no file has', async () => {
    const table = file('a.csv', 'id,model,reward,passed\n1,m,0.3,1\n');
    await expect(scores(table)).rejects.toThrow(/`scoreKey`/);
    expect(await scores(table, { scoreKey: 'reward' })).toEqual([0.3]);
    await expect(scores(table, { scoreKey: 'reward', taskKey: 'item' })).rejects.toThrow(/`taskKey` "item"/);
  });

  it('is read once if given twice', async () => {
    const table = file('a.csv', 'task_id,solver,score\n1,m,1\n');
    expect(await scores([table, table, file('notes.md', '# Notes')])).toEqual([1]);
  });

  it("keeps a solver's name as text on the page, and names a task with no floor", async () => {
    const rows = [
      { task_id: 'a', solver: 'floor:x', score: 0, derived: true },
      ...['a', 'b7'].map((task_id) => ({ task_id, solver: '<script>', score: 1 })),
    ];
    const { report } = await runLift([lines('a.jsonl', rows)]);
    expect(await renderHtml(report)).not.toContain('<script>');
    expect(renderText(report, { width: 200 })).toContain('no floor covers 1 task (b7)');
  });
});

describe('Inspect', () => {
  const header = { eval: { task: 't', model: 'm', dataset: { sample_ids: [1, 2, 3, 4] } } };
  const sample = (id, value) => ({ id, epoch: 1, scores: { a: { value }, b: { value: 'I' } } });

  it("leaves NaN, lists and errors unscored, and reads Python's JSON", async () => {
    const samples = [sample(1, 'P'), sample(2, 'NAN'), sample(3, [1]), { id: 4, error: { message: 'boom' } }];
    const log = file(
      'a.json',
      JSON.stringify({ ...header, status: 'success', samples }).replace('"NAN"', 'NaN'),
    );
    expect(await scores(log)).toEqual([0.5, null, null, null]);
    expect(await scores(log, { scoreKey: 'b' })).toEqual([0, 0, 0, null]);
    expect(codes(await readRunLogs([log]))).toEqual(['several_scores', 'unreadable_scores']);
  });

  it('reads an unfinished archive from its journal and samples', async () => {
    const entries = {
      '_journal/start.json': header,
      '_journal/summaries/10.json': [sample(1, 'C')],
      '_journal/summaries/2.json': [sample(1, 'I')],
      'samples/2_epoch_1/sample.json': sample(2, 'I'),
      'samples/2_epoch_1/events.json': [],
    };
    const log = await readRunLogs([
      json(
        'a.json',
        inspectArchive(Object.keys(entries), (name) => entries[name]),
      ),
    ]);
    expect(log.rows.map(({ score }) => score)).toEqual([1, 0, null, null]);
    expect(codes(log)).toContain('cut_off_log');
  });

  it('says that a file is cut off', async () => {
    await expect(scores(file('a.json', JSON.stringify(header, null, 2).slice(0, 60)))).rejects.toThrow(
      /cut off/,
    );
  });
});

describe('lm-eval', () => {
  const row = (doc_id, filter, exact_match, doc_hash = `h${doc_id}`) => ({
    doc_id,
    filter,
    metrics: ['exact_match'],
    exact_match,
    doc_hash,
  });
  const name = (day) => `samples_gsm8k_2026-01-0${day}T00-00-00.1.jsonl`;

  it('reads one filter, not both', async () => {
    const log = lines(name(1), [
      row(0, 'strict', 0),
      row(1, 'strict', 0),
      row(0, 'flexible', 1),
      row(1, 'flexible', 0),
    ]);
    expect(await scores(log)).toEqual([0, 0]);
    expect(await scores(log, { scoreKey: 'exact_match,flexible' })).toEqual([1, 0]);
  });

  it('never pairs different documents under one id', async () => {
    const log = await readRunLogs([
      lines(name(1), [row(0, 'none', 1)]),
      lines(name(2), [row(0, 'none', 1, 'other')]),
    ]);
    expect(new Set(log.rows.map(({ task_id }) => task_id)).size).toBe(2);
  });
});

it("groups promptfoo's repeats, drops replays, and tells an error from a failed assertion", async () => {
  const result = (testIdx, q, more) => ({
    provider: { id: 'p' },
    testIdx,
    vars: { q },
    success: false,
    score: 0,
    error: 'x',
    failureReason: 1,
    ...more,
  });
  const results = [
    result(0, 'a', {}),
    result(1, 'a', { failureReason: 2 }),
    result(2, 'a', { response: { cached: true } }),
    result(3, 'b', {}),
  ];
  const { rows } = await readRunLogs([json('a.json', { version: 3, results, stats: {} })]);
  expect(rows.map(({ task_id, score }) => [task_id, score])).toEqual([
    ['0', 0],
    ['0', null],
    ['1', 0],
  ]);
});

it('keeps an ungraded sample of OpenAI evals, and lets a log with no final report meet no bar', async () => {
  const event = (i, type, data) => ({ sample_id: `e.dev.${i}`, type, data });
  const spec = { spec: { eval_name: 'e.dev', completion_fns: ['m'] } };
  expect(
    await scores(
      lines('a.jsonl', [spec, event(0, 'metrics', { choice: 'Y', score: 1 }), event(1, 'sampling', {})]),
    ),
  ).toEqual([1, null]);

  const matches = Array.from({ length: 60 }, (_, i) =>
    event(i, 'match', { correct: true, expected: `w${i}` }),
  );
  const good = async (rows) => (await runLift([lines('a.jsonl', rows)], { deriveFloors: true })).good;
  expect(await good([spec, ...matches, { final_report: {} }])).toBe(true);
  expect(await good([spec, ...matches])).toBe(false);
});
