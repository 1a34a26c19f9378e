import { expect, it } from 'vitest';
import { codesOf, filesAt, meansOf } from '../../../tooling/testing/log-files.js';
import { dataPath, describeWithData } from '../../../tooling/testing/shared-data.js';
import { readRunLogs, runLift } from '../src/lift/index.js';

const files = (paths) => [paths].flat().flatMap((path) => filesAt(dataPath(`../cases/logs/${path}`)));
const read = (paths, options = {}) => readRunLogs(files(paths), options);
const lift = (paths, options = {}) => runLift(files(paths), { resamples: 1000, ...options });
const tasksOf = ({ rows }, solver?) =>
  new Set(rows.filter((row) => !solver || row.solver === solver).map((row) => row.task_id));
const derive = { deriveFloors: true };

describeWithData('tables of runs', () => {
  it('keeps apart ids that start again in each benchmark', async () => {
    const { result } = await lift('ids-restart.csv');
    expect(result.solvers).toMatchObject([{ tasks: 8, score: 0.75 }]);
    expect(tasksOf(await read('leaderboard.csv')).size).toBe(2350);
    expect(tasksOf(await read('ids-restart.csv', { benchmarkKey: 'none' })).size).toBe(6);
  });

  it('reads a column for each solver, and names the option that does', async () => {
    await expect(read('wide.csv')).rejects.toThrow(/"A", "B".*`solverColumns`/);
    const { rows } = await read('wide.csv', { solverColumns: ['A,B'] });
    expect(rows).toHaveLength(60);
    expect(rows.filter(({ task_id }) => task_id === '2')).toMatchObject([
      { solver: 'A', score: 0 },
      { solver: 'B', score: 1 },
    ]);
    await expect(read('wide.csv', { solverColumns: ['A', 'C'] })).rejects.toThrow(/no column "C"/);
    const own = { name: 'own.csv', bytes: new TextEncoder().encode('pair,A,B\n0,1,0\n1,0,1') };
    await expect(readRunLogs([own], { taskKey: 'pair' })).rejects.toThrow(/each of "A", "B"/);
  });
});

describeWithData("other tools' logs", () => {
  it('derives floors from a real answer key, or says why not', async () => {
    expect(meansOf(await read('lm-gsm8k', derive))).toEqual({ 'org/model': 0.1, 'floor:constant': 0.1 });
    for (const path of ['lm-winogrande', 'lm-named']) {
      const { result, good } = await lift(path, derive);
      expect([result.floors, good]).toEqual([[], false]);
      expect(result.warnings).toContainEqual({
        code: 'no_targets',
        message: expect.stringContaining('likelihood'),
      });
    }
    const samplesAlone = files('lm-winogrande').filter(({ name }) => name.endsWith('.jsonl'));
    expect((await runLift(samplesAlone, derive)).result.floors).toEqual([]);
    expect(Object.keys(meansOf(await read('lm-error-rate', derive)))).toEqual(['careful', 'sloppy']);
  });

  it("takes LAMBADA's accuracy, and its log-likelihood only on request", async () => {
    expect(meansOf(await read('lm-lambada'))).toEqual({ 'org/model': 0.7, 'floor:constant': 0.005 });
    const asked = await read('lm-lambada', { scoreKey: 'perplexity' });
    expect(asked).toMatchObject({
      benchmarks: [{ lowerIsBetter: false }],
      checks: [{ status: 'explained' }],
    });
  });

  it("gives a metric's direction", async () => {
    expect((await read('lm-error-rate')).benchmarks).toMatchObject([
      { name: 'dictation', lowerIsBetter: true },
    ]);
  });

  it('weighs a group as the tool does', async () => {
    const { benchmarks, checks } = await read('lm-group');
    expect(benchmarks.map(({ share }) => share)).toEqual([0.5, 0.5]);
    expect(checks).toContainEqual(
      expect.objectContaining({ benchmark: 'g', imported: expect.closeTo(0.6), status: 'agrees' }),
    );
  });

  it('uses a results file of any name', async () => {
    expect(await read('lm-named')).toMatchObject({
      warnings: [],
      checks: [{ solver: 'org/model', status: 'agrees' }],
    });
  });

  it('pairs shuffled samples by content', async () => {
    const [shuffled, ordered] = [await lift('inspect-shuffled'), await lift('inspect-ordered')];
    const { difference, tasks } = ordered.result.comparisons[0];
    expect(shuffled.result.comparisons).toMatchObject([
      {
        tasks,
        difference: {
          value: expect.closeTo(0.07),
          low: expect.closeTo(difference.low, 9),
          high: expect.closeTo(difference.high, 9),
        },
      },
    ]);
  });

  it('gives one letter nothing where several are required', async () => {
    expect(meansOf(await read('inspect-multi-answer.json', derive))).toMatchObject({ 'floor:always-A': 0 });
  });

  it('doubts a log whose own figure it cannot explain, and gives both', async () => {
    const { doubts, warnings } = await read('inspect-own-metric.json');
    expect(doubts).toMatchObject([{ solver: 'm/a', code: 'figure_differs' }]);
    expect(warnings[0].message).toMatch(/0\.400.*0\.600/);
  });

  it("reads promptfoo's lines, an inserted test, stripped variables and repeats", async () => {
    expect(meansOf(await read('promptfoo.jsonl'))).toEqual({ 'openai:a': 0.8, 'openai:b': 0.3 });
    expect((await lift(['promptfoo-before.json', 'promptfoo-after.json'])).result.comparisons).toMatchObject([
      { tasks: 100 },
    ]);
    expect(tasksOf(await read('promptfoo-stripped.json')).size).toBe(100);
    for (const scoreKey of ['success', 'score', 'rubric']) {
      const log = await read('promptfoo-repeat3.json', { scoreKey });
      expect(tasksOf(log).size).toBe(12);
      expect(log.checks.map(({ status }) => status)).toEqual(Array(3).fill('agrees'));
    }
  });

  it("counts SWE-bench's instances as it does", async () => {
    expect((await lift('swe-apply.run.json')).result.solvers).toMatchObject([{ tasks: 100, score: 0.2 }]);
    expect((await lift('swe-subset.run.json')).result.solvers).toMatchObject([
      { tasks: 100, scored: 100, score: 0.6 },
    ]);
  });

  it('accounts for the figure of every real log', async () => {
    for (const tool of ['inspect', 'lm-eval', 'openai-evals', 'promptfoo', 'swe-bench', 'helm']) {
      const { checks, doubts } = await readRunLogs(filesAt(dataPath(`logs/${tool}`)));
      expect(doubts.filter(({ code }) => code === 'figure_differs')).toEqual([]);
      expect(checks.filter(({ reported, imported }) => reported === null && imported !== null)).toEqual([]);
    }
  });

  it("gives HELM's 0.3 on 10 tasks, with floors from its letters", async () => {
    const log = await readRunLogs(filesAt(dataPath('logs/helm')), derive);
    expect(meansOf(log)).toMatchObject({
      'eleutherai/pythia-1b-v0': 0.3,
      'floor:always-C': expect.any(Number),
    });
    expect(tasksOf(log).size).toBe(10);
    expect(log).toMatchObject({
      benchmarks: [{ name: 'commonsense:dataset=hellaswag,method=multiple_choice_joint' }],
      checks: [{ metric: 'exact_match', reported: 0.3, status: 'agrees' }],
    });
  });

  it("notices that Every Eval Ever's example has one sample at 1 and a summary at 0.75", async () => {
    const log = await readRunLogs(filesAt(dataPath('logs/every-eval-ever')));
    expect(log.checks).toMatchObject([
      { solver: 'demo-org/demo-model', reported: 0.75, imported: 1, status: 'differs' },
    ]);
    expect(codesOf(log)).toEqual(['figure_differs']);
  });
});
