import { aboveDecline, commonModeInterval, runSigma } from '@floor/judge-metrics';
import { renderHtml } from '@floor/report';
import { expect, it } from 'vitest';
import { dataFile, dataJson, describeWithData } from '../../../tooling/testing/shared-data.js';
import { runJudge } from '../src/judge/index.js';

const figure = (path, what) =>
  dataJson('expected.json').files[`judge/${path}`].figures.find((entry) => entry.what.startsWith(what));
const expected = (path, what) => figure(path, what).value;
const systemsOf = async (path, options = {}) =>
  (await runJudge([dataFile(`judge/${path}`)], { resamples: 200, ...options })).result.systems;
const tool = (system, name) => system.toolFigures.find((entry) => entry.name === name);
const near = (value) => expect.closeTo(value, 9);
const ratios = ({ raw, floor_adjusted }) => ({
  raw: { value: near(raw) },
  floorAdjusted: { value: near(floor_adjusted) },
});

describeWithData('judgments that other tools wrote', () => {
  it.each(['gpt35', 'alpaca-13b', 'llama-13b'])('Vicuna against %s', async (baseline) => {
    const path = `vicuna/review_${baseline}_vicuna-13b.jsonl`;
    const want = expected(path, 'vicuna vs baseline');
    if (want.scores_below_scale_min > 0) await expect(systemsOf(path)).rejects.toThrow(/score 0 is outside/);
    const categories = dataFile('judge/vicuna/question.categories.jsonl');
    const [system] = await systemsOf(path, { categories, outOfRange: 'keep' });
    expect(system).toMatchObject({ name: 'vicuna-13b', reference: baseline, ...ratios(want) });
    expect([system.wins, system.ties, system.losses]).toEqual([want.win, want.tie, want.loss]);
    expect([tool(system, "reference's total").value, tool(system, 'total').value]).toEqual(
      expected(path, 'total score'),
    );
    expect(Object.fromEntries(system.categories.map(({ category, items }) => [category, items]))).toEqual(
      expected('vicuna/question.categories.jsonl', 'questions'),
    );
  });

  it('MT-Bench, single', async () => {
    const path = 'mt-bench/mamba.gpt-4_single.jsonl';
    const categories = dataFile('judge/mt-bench/question.categories.jsonl');
    const systems = await systemsOf(path, { reference: 'mamba_0_5_dpo_ep3', categories });
    expect(systems).toHaveLength(6);
    for (const system of systems) {
      const want = expected(path, 'per model')[system.name];
      expect(system).toMatchObject({
        items: 160,
        units: 80,
        mean: near(want.mean),
        ...ratios(expected(path, 'ratios')[system.name]),
      });
      expect(system.toolFigures.map(({ value }) => value)).toEqual(
        [want.mean, want.turn1, want.turn2].map(near),
      );
      expect(system.categories.map(({ items }) => items)).toEqual(Array(8).fill(20));
    }
  });

  it('MT-Bench, mostly failed', async () => {
    const path = 'mt-bench/granite-failed.gpt-4_single.jsonl';
    const { result, report } = await runJudge([dataFile(`judge/${path}`)]);
    expect(result.systems).toMatchObject([{ items: 40, unscored: 120, mean: near(7.4) }]);
    expect(report.verdict.summary).toContain('only 40 of 160');
    // This figure also puts the file's two scores of 0 at the minimum.
    const [floored] = await systemsOf(path, { missing: 'floor', outOfRange: 'missing' });
    expect(floored.mean).toEqual(near(expected(path, 'mean if failures')));
  });

  it.each([
    ['ja-vicuna.swallow-70b.pair', 'tokyotech'],
    ['ja-vicuna.llm-jp-13b-lora.pair', 'llm-jp'],
    ['phi-3.gpt-4_pair', 'phi-3-dpo'],
  ])('MT-Bench pairs in %s', async (file, model) => {
    const path = `mt-bench/${file}.jsonl`;
    const want = expected(path, model);
    const system = (await systemsOf(path)).find(({ name }) => name.startsWith(model));
    expect(system).toMatchObject({
      wins: want.win,
      ties: want.tie,
      losses: want.loss,
      unscored: want.error,
      raw: null,
    });
    expect(system.winRate.value).toEqual(near(want.win_rate_adjusted));
    expect(system.position.pairs - system.position.consistent).toBe(want.orders_disagree);
    expect(system.toolFigures.map(({ value }) => value)).toEqual(
      [want.win_rate_adjusted, want.win_rate, want.loss_rate].map(near),
    );
    expect(await systemsOf(path, { reference: system.reference })).toEqual([system]);
  });

  it.each([
    'mt-bench.codestral-22B',
    'mt-bench.llama_3_8B-vs-itself',
    'v0.1.gpt-4o.partial',
    'v0.1.llama3_8b.mostly-null',
  ])('Arena-Hard judgments in %s', async (file) => {
    const path = `arena-hard/${file}.judgment.jsonl`;
    const [want, score] = [expected(path, 'order-combined'), expected(path, 'Arena-Hard score')];
    const [system] = await systemsOf(path);
    expect(system).toMatchObject({
      wins: want.win,
      ties: want.tie,
      losses: want.loss,
      unscored: want.rows_missing_an_order,
    });
    expect(system.position.pairs - system.position.consistent).toBe(want.orders_disagree);
    expect(tool(system, 'score')).toMatchObject({ value: near(score.v0_1_rule), n: score.battles });
  });

  it('Arena-Hard battles', async () => {
    const path = 'arena-hard/arena_hard_battles.jsonl';
    const systems = await systemsOf(path);
    expect(systems).toHaveLength(2);
    for (const system of systems) {
      const score = figure(path, 'score').from_kept_file[system.name];
      expect(tool(system, 'score')).toMatchObject({
        value: near(score),
        n: expected(path, 'battle rows')[system.name],
      });
      expect(system.winRate.value).toEqual(near(score / 100));
    }
  });

  it.each([
    ['mt_bench_eval', 'chatgpt'],
    ['vicuna_eval', 'chat_gpt'],
  ])('Prometheus in %s', async (file, reference) => {
    const path = `prometheus/${file}.json`;
    const systems = await systemsOf(path, { reference });
    expect(systems).toHaveLength(4);
    for (const system of systems) {
      const want = expected(path, 'per model')[system.name];
      expect(system).toMatchObject({ items: want.items, mean: near(want.mean), ...ratios(want) });
      expect([system.wins, system.ties, system.losses]).toEqual([want.higher, want.equal, want.lower]);
      expect(system.commonMode.floorAdjusted.sigma).toEqual(
        near(want.sd_of_floor_adjusted_over_3_judge_samples),
      );
    }
  });

  it("BOAR's published formulas", () => {
    const [sigma, twoRuns, oneRun, decline] = dataJson('expected.json').boar_formula_checks;
    const within = (value, want, { tolerance }) =>
      expect(Math.abs(value - want)).toBeLessThanOrEqual(tolerance);
    for (const ratio of ['raw', 'floor_adjusted'])
      within(runSigma(sigma.input[ratio]), sigma.value[ratio], sigma);
    for (const check of [twoRuns, oneRun]) {
      const { point, item_ci, sigma_run, seeds } = check.input;
      const item = { value: point, low: item_ci[0], high: item_ci[1] };
      const { low, high } = commonModeInterval(item, { sigma: sigma_run, runs: seeds });
      within(low, check.value[0], check);
      within(high, check.value[1], check);
    }
    within(aboveDecline(decline.input.raw, decline.input.D), decline.value, decline);
  });

  it.each([
    ['mt-bench/granite-failed.gpt-4_single.jsonl', 'Mean scores'],
    ['arena-hard/arena_hard_battles.jsonl', 'Wins, ties and losses'],
    ['vicuna/review_gpt35_vicuna-13b.jsonl', 'on each scale'],
  ])('a page with a plot for %s', async (path, title) => {
    const page = await renderHtml((await runJudge([dataFile(`judge/${path}`)])).report);
    expect(page).toContain(title);
    expect(page).not.toMatch(/NaN|undefined/);
  });
});
