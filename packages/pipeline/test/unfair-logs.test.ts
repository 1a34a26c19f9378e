// Logs that look like a pass and are none.
import { compareSystems } from '@floor/lift';
import { describe, expect, it } from 'vitest';
import { codesOf, jsonFile, linesFile } from '../../../tooling/testing/log-files.js';
import { runCompare, runLift } from '../src/lift/index.js';

/** A solver that passes the first `ones` of `tasks`. */
const rowsOf = (solver, ones, more = {}, tasks = 100) =>
  Array.from({ length: tasks }, (_, task_id) => ({
    task_id,
    solver,
    score: Number(task_id < ones),
    timestamp: '2026-01-01T00:00:00Z',
    ...more,
  }));
const table = (...parts) => [linesFile('log.jsonl', parts.flat())];
const lift = async (files, options = {}) => (await runLift(files, { resamples: 1000, ...options })).result;
const compare = async (files, options = {}) =>
  (await runCompare(files, { baseline: 'A', ...options })).result;
const outcome = (result) => [result.verdict, result.doubts.map(({ code }) => code)[0]];

describe('a floor that did not finish', () => {
  const others = [...rowsOf('floor:noop', 0), ...rowsOf('model', 60)];

  it('has its missing tasks at their best, unless they are a declared subset', async () => {
    const files = table(others, rowsOf('floor:blind', 12, {}, 15));
    const { solvers } = await lift(files);
    expect([solvers[0].meetsBar, solvers[0].liftBounds.worst.value]).toEqual([
      false,
      expect.closeTo(0.6 - 0.97),
    ]);
    expect((await lift(files, { subset: true })).meetsBar).toBe(true);
  });

  it('is not asked for a benchmark that it never began, nor a derived one for any task', async () => {
    const inBoth = ['x', 'y'].flatMap((benchmark) => others.map((row) => ({ ...row, benchmark })));
    expect((await lift(table(inBoth, rowsOf('floor:blind', 20, { benchmark: 'x' })))).meetsBar).toBe(true);
    expect((await lift(table(others, rowsOf('floor:chance', 4, { derived: true }, 15)))).meetsBar).toBe(true);
  });

  it('is not forgotten when every row of it failed', async () => {
    const result = await lift(table(others, rowsOf('floor:blind', 0, { error: 'down' })));
    expect([result.meetsBar, codesOf(result)]).toEqual([false, expect.arrayContaining(['unscored_floor'])]);
  });
});

describe('two runs under one name', () => {
  const inspectLog = (file, task, ones) =>
    jsonFile(file, {
      status: 'success',
      eval: { task, model: 'm' },
      samples: rowsOf('m', ones).map(({ task_id, score }) => ({
        id: `q${task_id}`,
        scores: { s: { value: score } },
      })),
    });

  it('each keep a benchmark that the other lacks', async () => {
    const files = [
      inspectLog('before/a.json', 'math', 50),
      inspectLog('before/b.json', 'safety', 90),
      inspectLog('after/a.json', 'math', 80),
    ];
    const { verdict, benchmarks } = await compare(files, { baseline: 'm (before)' });
    expect([verdict, benchmarks[1].unscored]).toEqual(['UNDECIDED', { baseline: 0, candidate: 100 }]);
  });

  it.each([
    [{ solver_hash: 'other' }, ['m (b.jsonl)', 'm (a.jsonl)']],
    [{ setup: 'other' }, ['m (b.jsonl)', 'm (a.jsonl)']],
    [{}, ['m']],
  ])('are pooled only if `floor run` recorded one system and prompt (%j)', async (change, names) => {
    const own = { solver_hash: 'h', setup: 's' };
    const files = [
      linesFile('a.jsonl', rowsOf('m', 0, own)),
      linesFile('b.jsonl', rowsOf('m', 100, { ...own, ...change })),
    ];
    expect((await lift(files)).solvers.map(({ name }) => name)).toEqual(names);
  });

  it('on two packs are told apart by the pack', async () => {
    const files = ['a', 'b'].map((letter) => {
      const more = { pack: letter.repeat(64), setup: letter, solver_hash: 'h' };
      return linesFile(`${letter}.jsonl`, [...rowsOf('A', 50, more), ...rowsOf('B', 80, more)]);
    });
    expect(codesOf(await lift(files))).toContain('packs_merged');
    expect(outcome(await compare(files))).toEqual(['UNDECIDED', 'packs_differ']);
    expect(await compare(files, { benchmarkKey: 'pack' })).toMatchObject({
      verdict: 'BETTER',
      benchmarks: [{ name: 'aaaaaaaaaaaa' }, { name: 'bbbbbbbbbbbb' }],
    });
  });
});

describe('scores that measure different things', () => {
  it.each([
    ['scorers', rowsOf('A', 50, { scorer: 'exact' }), rowsOf('B', 80, { scorer: 'contains' })],
    [
      'metrics in one column',
      [...rowsOf('A', 70, { metric: 'accuracy' }), ...rowsOf('A', 10, { metric: 'harm' })],
      [...rowsOf('B', 60, { metric: 'accuracy' }), ...rowsOf('B', 90, { metric: 'harm' })],
    ],
  ])('give no pass: %s', async (_, first, second) =>
    expect(outcome(await compare(table(first, second)))).toEqual(['UNDECIDED', 'metrics_differ']),
  );

  it('may differ between benchmarks', async () => {
    const part = (benchmark, metric) => [
      ...rowsOf('A', 50, { benchmark, metric }),
      ...rowsOf('B', 80, { benchmark, metric }),
    ];
    expect((await compare(table(part('x', 'accuracy'), part('y', 'f1')))).verdict).toBe('BETTER');
  });

  it('give no pass where the scorers changed between two logs, until the older is scored again', async () => {
    const [older, newer] = [
      rowsOf('A', 50, { solver_hash: 'a' }),
      rowsOf('B', 80, { solver_hash: 'b', scorer_revision: 2 }),
    ];
    const apart = await compare([linesFile('a.jsonl', older), linesFile('b.jsonl', newer)]);
    expect(outcome(apart)).toEqual(['UNDECIDED', 'scorer_revisions_differ']);
    expect((await compare(table(older, newer))).verdict).toBe('BETTER');
  });

  it('give no pass where only one system is averaged over a weaker prompt', async () => {
    const files = table(
      rowsOf('A', 50, { prompt: 'plain' }),
      rowsOf('A', 90, { prompt: 'steps' }),
      rowsOf('B', 88, { prompt: 'steps' }),
    );
    expect(outcome(await compare(files))).toEqual(['UNDECIDED', 'unread_column']);
  });
});

describe('a score that is an error or a cost', () => {
  const rising = [...rowsOf('A', 20), ...rowsOf('B', 70)];

  it.each(['error', 'latency_ms', 'Cost', 'hallucination rate'])(
    'is known by the column %s',
    async (scoreKey) => {
      const files = table(rising.map(({ score, ...row }) => ({ ...row, [scoreKey]: score })));
      expect((await compare(files, { scoreKey })).verdict).toBe('WORSE');
    },
  );

  it('is known by the metric that its rows name', async () => {
    const files = table(...['accuracy', 'wer'].map((metric) => rising.map((row) => ({ ...row, metric }))));
    const { benchmarks } = await compare(files, { benchmarkKey: 'metric' });
    expect(benchmarks.map(({ shown }) => shown)).toEqual(['better', 'worse']);
  });

  it('is not an assertion of promptfoo, whatever its name', async () => {
    const results = rising.map(({ task_id, solver, score }) => ({
      provider: { id: solver },
      promptIdx: 0,
      vars: { task_id },
      success: score === 1,
      namedScores: { perplexity: score },
    }));
    expect((await compare([linesFile('out.jsonl', results)], { scoreKey: 'perplexity' })).verdict).toBe(
      'BETTER',
    );
  });
});

it("keeps apart a program's ids that start again in each subject", () => {
  const rows = [
    ...rowsOf('A', 50, { subject: 'law' }, 400),
    ...rowsOf('B', 350, { subject: 'law' }, 400),
    ...rowsOf('A', 30, { subject: 'art' }, 40),
    ...rowsOf('B', 10, { subject: 'art' }, 40),
  ];
  expect(compareSystems(rows, { baseline: 'A' }).verdict).toBe('MIXED');
});

it('names the tasks of an lm-evaluation-harness run whose samples are not there', async () => {
  const date = '2026-01-01T00-00-00.0';
  const files = [
    jsonFile(`results_${date}.json`, { results: {}, 'n-samples': { math: {}, safety: {} } }),
    linesFile(`samples_math_${date}.jsonl`, [{ doc_id: 0, doc_hash: 'h', acc: 1 }]),
  ];
  expect((await lift(files)).warnings).toContainEqual({
    code: 'tasks_without_samples',
    message: expect.stringContaining('safety'),
  });
});
