import { renderHtml, renderMarkdown } from '@floor/report';
import { expect, it } from 'vitest';
import { codesOf, filesAt, textFile } from '../../../tooling/testing/log-files.js';
import { dataPath, describeWithData } from '../../../tooling/testing/shared-data.js';
import { runCompare, runLift } from '../src/lift/index.js';

const files = (name) => filesAt(dataPath(`../cases/logs/${name}`));
const lift = (name, options = {}) => runLift(files(name), { resamples: 1000, ...options });
const near = (value, places = 3) => expect.closeTo(value, places);
const FIVE_MODELS = { taskKey: 'pair_id', solverKey: 'model_name', scoreKey: 'correct' };

// Baseline and candidate; the mean, interval and p of SciPy's ttest_rel; and the p of its binomtest, which is McNemar's.
// prettier-ignore
const SCIPY = [
  ['EleutherAI/pythia-2.8b-deduped', 'Qwen/Qwen2.5-0.5B-Instruct', 0.002531646, -0.007412192, 0.012475483, 0.617382, 0.803619],
  ['EleutherAI/pythia-2.8b-deduped', 'Qwen/Qwen2.5-1.5B-Instruct', 0.074683544, 0.038431047, 0.110936042, 5.7726e-05, 7.50092e-05],
  ['EleutherAI/pythia-2.8b-deduped', 'Qwen/Qwen2.5-14B-Instruct', 0.355696203, 0.311285084, 0.400107321, 1.17828e-48, 2.43986e-46],
  ['EleutherAI/pythia-2.8b-deduped', 'TinyLlama/TinyLlama-1.1B-Chat-v1.0', -0.044303797, -0.063149199, -0.025458396, 4.5916e-06, 5.12563e-06],
  ['Qwen/Qwen2.5-0.5B-Instruct', 'Qwen/Qwen2.5-1.5B-Instruct', 0.072151899, 0.03604518, 0.108258617, 9.52258e-05, 0.00012314],
  ['Qwen/Qwen2.5-0.5B-Instruct', 'Qwen/Qwen2.5-14B-Instruct', 0.353164557, 0.308933528, 0.397395586, 2.10567e-48, 3.76315e-46],
  ['Qwen/Qwen2.5-0.5B-Instruct', 'TinyLlama/TinyLlama-1.1B-Chat-v1.0', -0.046835443, -0.066296947, -0.02737394, 2.73673e-06, 3.01595e-06],
  ['Qwen/Qwen2.5-1.5B-Instruct', 'Qwen/Qwen2.5-14B-Instruct', 0.281012658, 0.242364849, 0.319660468, 2.77934e-41, 8.07141e-41],
  ['Qwen/Qwen2.5-1.5B-Instruct', 'TinyLlama/TinyLlama-1.1B-Chat-v1.0', -0.118987342, -0.15610112, -0.081873564, 5.14991e-10, 7.16977e-10],
  ['Qwen/Qwen2.5-14B-Instruct', 'TinyLlama/TinyLlama-1.1B-Chat-v1.0', -0.4, -0.443889587, -0.356110413, 2.42349e-60, 1.11193e-56],
];

describeWithData('compare', () => {
  it('finds B behind on two of three benchmarks, though ahead on most tasks', async () => {
    const { result, good } = await runCompare(files('leaderboard.csv'), { baseline: 'A', candidate: 'B' });
    expect(result.benchmarks.map(({ name, difference }) => [name, difference.value])).toEqual([
      ['gsm8k', near(-0.165)],
      ['mmlu', near(0.114)],
      ['safety', near(-0.093)],
    ]);
    expect([result.pooled.value, result.macro.value]).toEqual([near(0.077), near(-0.048)]);
    expect([result.verdict, good, codesOf(result)]).toEqual(['WORSE', false, ['signs_differ']]);
  });

  it('fails a regression, and passes its reverse and a plain leaderboard', async () => {
    const outcomes = [];
    for (const options of [{ baseline: 'A' }, { baseline: 'B' }, {}]) {
      const { result, good } = await runCompare(files('regression.csv'), options);
      outcomes.push([result.verdict, good]);
    }
    expect(outcomes).toEqual([
      ['WORSE', false],
      ['BETTER', true],
      [null, true],
    ]);
  });

  it('agrees with SciPy on every two of five models', async () => {
    const log = filesAt(dataPath('logs/truthfulqa/five-models.csv'));
    for (const [baseline, candidate, value, low, high, student, mcNemar] of SCIPY) {
      const { macro } = (await runCompare(log, { ...FIVE_MODELS, baseline, candidate })).result;
      // The exact ends lie a task or so outside Student's.
      const places = 2.3;
      expect(macro).toMatchObject({
        value: near(value, 8),
        low: near(low, places),
        high: near(high, places),
      });
      expect(macro.p / student).toBeGreaterThan(0.9999);
      expect(Math.abs(macro.p / mcNemar - 1)).toBeLessThan(0.001);
    }
  });

  it("gives promptfoo's repeats an interval and a p-value that agree, in lift too", async () => {
    const { macro } = (
      await runCompare(files('promptfoo-repeat3.json'), { baseline: 'model-a', candidate: 'model-b' })
    ).result;
    const [{ difference, p }] = (await lift('promptfoo-repeat3.json')).result.comparisons;
    expect([macro.value, difference.value]).toEqual([near(0.306), near(0.306)]);
    expect([macro.low > 0, difference.low > 0]).toEqual([macro.p < 0.05, p < 0.05]);
  });
});

describeWithData('a lift needs evidence', () => {
  it('meets no bar on a run that stopped', async () => {
    const { result, good } = await lift('stopped-run.jsonl', { bar: 0.3 });
    expect([result.solvers[0].tasks, result.solvers[0].scored, good]).toEqual([60, 12, false]);
  });

  it('gives no pass on two tasks', async () => {
    const { result, good } = await lift('two-tasks.csv');
    expect([result.solvers[0].lift.value, result.solvers[0].direction, good]).toEqual([
      near(0.505),
      'level',
      false,
    ]);
  });

  it('keeps tasks apart where ids start again', async () => {
    expect((await lift('ids-restart.csv')).result.solvers).toMatchObject([{ tasks: 8, score: 0.75 }]);
    expect((await lift('leaderboard.csv')).result.solvers).toMatchObject([{ tasks: 2350 }, { tasks: 2350 }]);
  });

  it('puts a higher error rate below the floor, and says so', async () => {
    const { report, result, good } = await lift('lm-error-rate', { asFloor: ['careful'] });
    expect([report.verdict.label, result.solvers[0].score, good]).toEqual([
      'BELOW THE FLOOR',
      near(0.6),
      false,
    ]);
  });

  it("leads with a group's own figure, and shows the tool's beside it", async () => {
    const { result, report } = await lift('lm-group');
    expect(result.solvers[0].score).toBeCloseTo(0.6, 9);
    expect(renderMarkdown(report)).toMatch(/agrees \| 0\.600 \| 0\.600/);
  });
});

const table = (line) =>
  ['benchmark,task_id,model,score', ...Array.from({ length: 600 }, (_, i) => line(i))].join('\n');

it('keeps names as text in a comment and on a page, and a comment short', async () => {
  const rows = table(
    (i) => `<b>@b${i % 100}|,${Math.floor(i / 200)},${i % 200 < 100 ? 'old' : '<i>new'},${i % 3 > 0 ? 1 : 0}`,
  );
  const { report } = await runCompare([textFile('log.csv', rows)], { baseline: 'old' });
  const [comment, page] = [renderMarkdown(report), await renderHtml(report)];
  expect(comment).not.toMatch(/<[bi]>|@b/);
  expect(comment.length).toBeLessThan(6000);
  expect(page).not.toMatch(/<b>@|<i>new/);
  expect(page).toContain('<svg');
});

it('weighs scores by a file, in lift and in compare, and names a bad row of it', async () => {
  const log = [
    textFile(
      'log.csv',
      table((i) => `qa,${i % 300},${i < 300 ? 'cue' : 'able'},${Number(i < 300 ? i >= 60 : i % 10 < 7)}`),
    ),
  ];
  const lines = Array.from({ length: 300 }, (_, task) => `${task},${task < 60 ? 2.5 : 0.625}`);
  const weights = textFile('weights.csv', ['task_id,weight', ...lines].join('\n'));
  const { result, report } = await runLift(log, { weights });
  expect(result.solvers.map(({ weighted }) => weighted.value)).toEqual([near(0.7), near(0.5)]);
  expect(await renderHtml(report)).toContain('Scores before and after the weights');
  expect((await runCompare(log, { weights, baseline: 'cue' })).result.verdict).toBe('BETTER');
  await expect(runLift(log, { weights: textFile('w.csv', 'task_id,weight\n0,1\n1,heavy') })).rejects.toThrow(
    /w\.csv, row 2, column "weight"/,
  );
});
