import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { floor, scratch } from '../../../tooling/testing/cli.js';
import { dataPath, describeWithData } from '../../../tooling/testing/shared-data.js';

const log = (name) => dataPath(`../cases/logs/${name}`);
const json = (...words) => floor([...words, '--json']).json();
const C = ['--baseline', 'main', '--candidate', 'new'];
const near = (value, places = 3) => expect.closeTo(value, places);
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const scoresOf = ({ solvers }) => solvers.map(({ score }) => score);

function folderOf(files) {
  const folder = scratch();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const lines = name.endsWith('.jsonl') ? content : [content];
    writeFileSync(
      join(folder, name),
      typeof content === 'string' ? content : lines.map((line) => JSON.stringify(line)).join('\n'),
    );
  }
  return folder;
}

describeWithData('cases of scores', () => {
  it('finds a gain on thirty graded tasks, with one interval in compare and judge', () => {
    const { verdict, macro } = json(
      'compare',
      log('thirty-graded.csv'),
      '--baseline',
      'A',
      '--scale',
      '1-10',
    );
    expect([verdict, macro.value, macro.low]).toEqual(['BETTER', near(0.7), near(0.1, 1)]);
    const [{ mean: difference }] = json('judge', log('thirty-graded.csv'), '--scale', '1-10').differences;
    expect([difference.low, difference.high]).toEqual([near(macro.low, 8), near(macro.high, 8)]);
  });

  it.each([
    ['eleven-up.csv', ['--baseline', 'a', '--scale', '1-5'], 'BETTER', 11 / 30],
    ['three-sheets.xlsx', C, 'WORSE', -0.26],
    ['ppl.csv', C, 'WORSE'],
    ['clustered.csv', C, 'UNDECIDED'],
    ['error-column.csv', C, 'WORSE', 0.28 - 0.82],
  ])('compares %s', (name, flags, verdict, gain) => {
    expect(json('compare', log(name), ...flags)).toMatchObject({
      verdict,
      macro: { value: gain ? near(gain) : expect.any(Number) },
    });
  });

  it.each([
    ['total-row.csv', [0.56]],
    ['terminal-bench-null', [0.25]],
    ['harbor-user-agent', [1]],
    ['corrected', [near(0.9), near(0.2)]],
  ])('scores %s', (name, scores) => expect(scoresOf(json('lift', log(name)))).toEqual(scores));

  it('pools the runs of two files only when it is told to', () => {
    expect(scoresOf(json('lift', log('corrected'), '--pool-runs'))).toEqual([near(0.55)]);
  });

  it('works out a constant floor from the targets', () => {
    const run = floor(['lift', log('always-yes.csv'), '--json']);
    expect([run.status, run.json().solvers[0].lift.value]).toEqual([1, 0]);
    const without = (...flags) =>
      floor(['lift', log('always-yes.csv'), '--no-derive-floors', ...flags]).status;
    expect([without(), without('--derive-floors')]).toEqual([0, 1]);
  });

  it('lets weights set the verdict, and names their level', () => {
    const weights = join(scratch(), 'weights.csv');
    floor(['audit', dataPath('../cases/benchmarks/shuffled-ids.csv'), '--emit-weights', weights]);
    const { status, stdout } = floor(['lift', log('cue-follower.csv'), '--weights', weights]);
    expect([status, stdout]).toEqual([1, expect.stringMatching(/^NO LIFT SHOWN.*word-level\s+classifiers/s)]);
  });

  it('refuses a margin past the scale, and reads a percentage of it', () => {
    expect(floor(['compare', log('error-column.csv'), ...C, '--margin', '3']).status).toBe(2);
    const flags = ['--baseline', 'a', '--scale', '1-5', '--margin', '3%'];
    expect(json('compare', log('eleven-up.csv'), ...flags).settings.margin).toBe(0.12);
  });

  it('checks Every Eval Ever from Inspect against its figure', () => {
    expect(json('lift', log('eee-inspect')).checks).toMatchObject([{ status: 'agrees', reported: 0.5 }]);
  });

  it('refuses one promptfoo provider with two configs', () => {
    expect(json('compare', log('promptfoo-two-configs.json')).error.message).toContain('label');
  });
});

describe('made-up logs', () => {
  const paired = (count, rowOf) =>
    times(count, (task_id) =>
      ['main', 'new'].map((solver) => ({ task_id, solver, ...rowOf(task_id, solver === 'new') })),
    ).flat();
  const file = (rows) => join(folderOf({ 'log.jsonl': rows }), 'log.jsonl');

  it('gives 21 wins and 10 losses one interval', () => {
    const path = file(
      paired(100, (task, isNew) => ({ score: Number(isNew ? task < 21 : task >= 90), derived: !isNew })),
    );
    const { low, high } = json('compare', path, ...C).macro;
    expect(json('lift', path, '--as-floor', 'main').solvers[0].lift).toMatchObject({ low, high });
  });

  it('asks which way an unknown metric goes, with advice that works', () => {
    const path = file(paired(40, (task, isNew) => ({ score: 20 + (task % 7) + 9 * isNew, metric: 'kid' })));
    expect(json('compare', path, ...C).error.code).toBe('unknown_direction');
    expect(
      [['--lower-is-better'], ['--scale', '0-50']].map(
        (flags) => json('compare', path, ...C, ...flags).verdict,
      ),
    ).toEqual(['WORSE', 'BETTER']);
  });

  it('takes tasks with one input as one unit, unless most have it', () => {
    const verdictWith = (inputOf) =>
      json(
        'compare',
        file(paired(120, (task, isNew) => ({ input: inputOf(task), score: Number(task % 6 < 4 === isNew) }))),
        ...C,
      ).verdict;
    expect([verdictWith((task) => `Question ${task % 6}`), verdictWith(() => 'Solve it.')]).toEqual([
      'UNDECIDED',
      'BETTER',
    ]);
  });

  it('gives no pass for an outage of the baseline that was scored 0', () => {
    const rows = paired(100, (task, isNew) =>
      isNew || task < 50 ? { score: task % 2 } : { score: 0, error: 'Error code: 429' },
    );
    expect(json('compare', file(rows), ...C).verdict).toBe('UNDECIDED');
  });

  it('leaves out the means of each system, and keeps a task that is called sum', () => {
    const rows = [
      ...paired(10, (task, isNew) => ({ score: Number(task < 4 + isNew) })),
      ...paired(1, (_, isNew) => ({ task_id: 'Average', score: isNew ? 0.5 : 0.4 })),
    ];
    expect(json('lift', file(rows)).solvers.map(({ tasks }) => tasks)).toEqual([10, 10]);
    expect(
      json('lift', file(paired(10, (task) => ({ task_id: task === 3 ? 'sum' : task, score: task % 2 }))))
        .solvers[0].tasks,
    ).toBe(10);
  });

  it('takes five runs of one agent in a folder as its repeats, with pass@k as worked on paper', () => {
    // Of five tries, the tasks pass 0, 2 and 5.
    const run = (at) => [
      [`runs/${at}/run_metadata.json`, { run_id: String(at), agent_name: 'agent' }],
      [
        `runs/${at}/results.json`,
        {
          results: [0, 2, 5].map((passes) => ({
            task_id: `t${passes}`,
            is_resolved: at < passes,
            total_input_tokens: 100 * at,
          })),
        },
      ],
      [`runs/${at}/go.sh`, '#!/bin/sh\ntb run "$@"\n'],
    ];
    const cwd = folderOf(Object.fromEntries(times(5, run).flat()));
    const [{ passAt, passK, rows }, ...others] = floor(['lift', 'runs', '--json'], { cwd }).json().solvers;
    expect([rows, others]).toEqual([15, []]);
    expect(passAt.map(({ value }) => 3 * value)).toEqual(
      [1.4, 1.7, 1.9, 2, 2].map((total) => near(total, 9)),
    );
    expect(passK.map(({ value }) => 3 * value)).toEqual([1.4, 1.1, 1, 1, 1].map((total) => near(total, 9)));
    expect(floor(['compare', 'runs/0', 'runs/4', '--json'], { cwd }).json().leaderboard).toHaveLength(2);
  });

  it('counts the trials that a Harbor job counts, and one that failed as 0', () => {
    const trial = (trial_name, reward) => [
      `${trial_name}/result.json`,
      {
        trial_name,
        task_name: trial_name[0],
        agent_info: { name: 'a' },
        agent_result: { cost_usd: 2 },
        ...(reward === null
          ? { exception_info: { exception_type: 'AgentTimeoutError' } }
          : { verifier_result: { rewards: { reward } } }),
      },
    ];
    const stats = {
      metrics: [{ mean: 0.5 }],
      reward_stats: { reward: { 1: ['a1'] } },
      exception_stats: { AgentTimeoutError: ['b1'] },
    };
    const job = { n_total_trials: 2, stats: { evals: { a__adhoc: stats } } };
    const folder = folderOf(
      Object.fromEntries([['result.json', job], trial('a1', 1), trial('b1', null), trial('b0', 1)]),
    );
    expect(json('lift', folder)).toMatchObject({
      solvers: [{ score: 0.5, rows: 2, cost: 2 }],
      checks: [{ status: 'agrees' }],
    });
  });

  it('reads Every Eval Ever from HELM by the metric and split that HELM leads with', () => {
    const line = (sample_id, evaluation_result_id, score) => ({
      sample_id,
      evaluation_result_id,
      model_id: 'm',
      evaluation_name: 'mmlu',
      evaluation: { score },
      input: { reference: ['x'], choices: ['x', 'y'] },
    });
    const lines = [
      line('v', 'exact_match:valid', 0),
      ...times(4, (at) => [
        line(`t${at}`, 'quasi_exact_match:test', 1),
        line(`t${at}`, 'exact_match:test', at % 2),
      ]).flat(),
    ];
    expect(scoresOf(json('lift', file(lines)))).toEqual([0.5]);
  });

  it('reads test runs of deepeval, paired by their inputs', () => {
    const runOf = (identifier, passes, order) => ({
      identifier,
      testPassed: passes,
      testFailed: 40 - passes,
      testCases: times(40, (at) => ({
        name: `test_case_${at}`,
        input: `Question ${order(at)}`,
        success: order(at) < passes,
        metricsData: [
          {
            name: 'Bias',
            threshold: 0.5,
            success: order(at) < passes,
            score: order(at) < passes ? 0.1 : 0.9,
          },
        ],
      })),
    });
    const folder = folderOf({
      'a.json': runOf('main', 20, (at) => at),
      'b.json': { testRunData: runOf('new', 30, (at) => 39 - at) },
    });
    expect(json('compare', folder, ...C)).toMatchObject({
      verdict: 'BETTER',
      macro: { value: 0.25 },
      broken: [],
    });
    expect(json('compare', folder, ...C, '--score-key', 'Bias')).toMatchObject({
      verdict: 'BETTER',
      macro: { value: near(-0.2) },
    });
  });

  it('gives a leaderboard intervals, costs, and the pairs that are apart', () => {
    const rows = Object.entries({ a: 80, b: 78, c: 40 }).flatMap(([solver, passes]) =>
      times(100, (task_id) => ({ task_id, solver, score: Number(task_id < passes), cost: passes / 100 })),
    );
    // SciPy: binomtest(80, 100).proportion_ci()
    expect(json('compare', file(rows)).leaderboard).toMatchObject([
      { interval: { low: near(0.7082), high: near(0.8733) }, beats: ['c'], cost: near(0.8) },
      { beats: ['c'] },
      { beats: [] },
    ]);
  });
});

describe('floor power', () => {
  it('gives tasks, gain and power that agree with each other', () => {
    const { tasks } = json('power', '--gain', '10%');
    expect(json('power', '--tasks', String(tasks)).gain).toBeCloseTo(0.1, 2);
    expect(json('power', '--tasks', String(tasks), '--gain', '0.1').power).toBeCloseTo(0.8, 1);
  });

  it('needs what the paired t test needs, where the allowance does not bind', () => {
    // G*Power: 199 pairs for an effect of 0.2 standard deviations.
    expect(json('power', '--gain', '4', '--scale', '0-100').tasks).toBe(199);
  });

  it('asks what to plan for', () => expect(json('power').error.code).toBe('missing_flag'));
});
