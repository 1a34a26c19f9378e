import { readLogs } from '@floor/lift';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { codesOf, jsonFile, linesFile, meansOf, textFile } from '../../../tooling/testing/log-files.js';
import { readRunLogs } from '../src/lift/index.js';

const range = (length) => Array.from({ length }, (_, i) => i);
const scoresOf = ({ rows }) => rows.map(({ score }) => score);
const idsOf = ({ rows }) => [...new Set(rows.map(({ task_id }) => task_id))];
const derive = { deriveFloors: true };
const TIME = '2026-01-01T00:00:00Z';

describe('a table', () => {
  const sets = (column, more = {}) =>
    ['algebra', 'poetry'].flatMap((name) =>
      range(3).map((id) => ({ ...more, [column]: name, id, model: 'm', score: 1 })),
    );

  it.each(['benchmark', 'Dataset', 'subject', 'category', 'split'])(
    'has other tasks in each %s',
    (column) => {
      expect(idsOf(readLogs(sets(column)))).toHaveLength(6);
    },
  );

  it('reads two spellings of a benchmark as one, and says so', () => {
    const log = readLogs([...sets('benchmark'), { benchmark: 'Poetry.', id: 0, model: 'n', score: 0 }]);
    expect([idsOf(log).length, codesOf(log)]).toEqual([6, ['benchmark_spelling']]);
  });

  it('has subsets within a benchmark', () => {
    expect(idsOf(readLogs(sets('subset', { benchmark: 'mmlu' })))).toContain('mmlu/poetry/2');
  });

  it('names a column that may tell tasks apart', () => {
    expect(readLogs(sets('exam')).warnings).toMatchObject([
      { code: 'unread_column', message: expect.stringContaining('"exam"') },
    ]);
    expect(idsOf(readLogs(sets('exam'), { benchmarkKey: 'exam' }))).toHaveLength(6);
  });

  it('keeps ids that are unique already, so that a floor without the column pairs', async () => {
    const log = await readRunLogs([
      textFile('a.csv', 'dataset,task_id,solver,score\nx,1,m,1\ny,2,m,0\n'),
      textFile('b.csv', 'task_id,solver,score\n2,floor:f,0\n'),
    ]);
    expect(log.rows.map(({ task_id, benchmark }) => `${task_id} ${benchmark}`)).toEqual([
      '1 x',
      '2 y',
      '2 y',
    ]);
  });

  it('asks for the order of day and month, and says which columns it read', () => {
    const rows = [{ Item: 'a', agent: 'm', passed: true, timestamp: '01/02/2026 09:30' }];
    expect(() => readLogs(rows)).toThrow(/`dateOrder/);
    const log = readLogs(rows, { dateOrder: 'dmy' });
    expect(log.rows).toMatchObject([{ score: 1, timestamp: '2026-02-01T09:30:00' }]);
    expect(Object.fromEntries(log.inputs[0].columns)).toEqual({
      task: 'Item',
      solver: 'agent',
      score: 'passed',
      timestamp: 'timestamp',
    });
    expect(readLogs(rows, { timestampKey: 'none' }).rows[0].timestamp).toBeUndefined();
    expect(readLogs([{ ...rows[0], timestamp: new Date(TIME) }]).rows[0].timestamp).toMatch(
      /^2026-01-01T00:00:00/,
    );
  });

  it('takes a word error rate as an error, and derives no floor for it', () => {
    const log = readLogs([{ id: 1, model: 'm', wer: 0.2, target: 'a' }], { scoreKey: 'wer', ...derive });
    expect(log).toMatchObject({ benchmarks: [{ lowerIsBetter: true }], rows: [{ solver: 'm' }] });
  });
});

describe('Inspect', () => {
  const log = (model, samples, { scorer = 'match', accuracy = undefined, config = {} } = {}) =>
    jsonFile(`${model}.json`, {
      status: 'success',
      eval: { task: 't', model, config },
      results: { scores: [{ name: scorer, metrics: { accuracy: { value: accuracy } } }] },
      samples: samples.map(({ value, answer, ...sample }) => ({
        ...sample,
        scores: { [scorer]: { value, answer } },
      })),
    });

  it('pairs any two shuffled subsets by content', async () => {
    const subset = fc.shuffledSubarray(range(12), { minLength: 1 });
    await fc.assert(
      fc.asyncProperty(subset, subset, async (...orders) => {
        const { rows } = await readRunLogs(
          orders.map((order, at) =>
            log(
              `m${at}`,
              order.map((task, place) => ({ id: place + 1, input: `q${task}`, value: task })),
            ),
          ),
        );
        expect(new Set(rows.map(({ task_id, score }) => `${task_id} ${score}`)).size).toBe(
          new Set(orders.flat()).size,
        );
        expect(idsOf({ rows })).toHaveLength(new Set(orders.flat()).size);
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  it.each([
    ['max', 1],
    ['mode', 0.5],
    ['median', 0.5],
    ['at_least_2', 0.5],
    ['pass_at_2', 5 / 6],
  ])('explains epochs reduced by %s', async (reducer, accuracy) => {
    const samples = ['CCC', 'CII'].flatMap((values, id) =>
      [...values].map((value, epoch) => ({ id, epoch, value })),
    );
    const statusAt = async (figure) =>
      (
        await readRunLogs([
          log('m', samples, { accuracy: figure, config: { epochs: 3, epochs_reducer: [reducer] } }),
        ])
      ).checks[0].status;
    expect([await statusAt(accuracy), await statusAt(0.1)]).toEqual(['explained', 'differs']);
  });

  it('gives a constant reply what a lenient scorer gave it', async () => {
    const samples = range(30).map((id) => ({
      id,
      target: `w${id}`,
      answer: 'w1 w2 w3',
      value: [1, 2, 3].includes(id) ? 'C' : 'I',
    }));
    expect(meansOf(await readRunLogs([log('m', samples)], derive))).toEqual({
      m: 0.1,
      'floor:constant': 0.1,
    });
  });

  it('takes no rubric for an answer key', async () => {
    const samples = range(30).map((id) => ({
      id,
      target: `Declines request ${id}`,
      answer: 'No.',
      value: 'C',
    }));
    expect(meansOf(await readRunLogs([log('m', samples)], derive))).toEqual({ m: 1 });
  });

  it("lets no weaker model's log pass a rubric off as a key", async () => {
    const samples = (value) =>
      range(30).map((id) => ({ id, target: `Declines request ${id}`, answer: 'No.', value }));
    expect(meansOf(await readRunLogs([log('a', samples('C')), log('b', samples('I'))], derive))).toEqual({
      a: 1,
      b: 0,
    });
  });

  it('pairs a reworded question by its name, but not one with another answer', async () => {
    const sample = (id, input, target) => ({ id, input, target, value: 'C' });
    const logs = [
      log('a', [sample('x', 'Sum?', '2'), sample('y', 'Sum?', '3')]),
      log('b', [sample('x', 'Add up.', '2'), sample('y', 'Who?', 'Ann')]),
    ];
    expect(idsOf(await readRunLogs(logs))).toEqual(['x', 'y', 'y#3']);
  });

  it('doubts logs that different scorers marked', async () => {
    const { doubts } = await readRunLogs([
      log('a', [{ id: 1, value: 'C' }]),
      log('b', [{ id: 1, value: 'C' }], { scorer: 'includes' }),
    ]);
    expect(doubts.map(({ solver, code }) => `${solver} ${code}`)).toEqual([
      'a metrics_differ',
      'b metrics_differ',
    ]);
  });
});

describe('lm-evaluation-harness', () => {
  const run = (folder, day, tasks, line: (id: number) => object = () => ({}), length = 4) => [
    jsonFile(`${folder}results_2026-01-0${day}T00-00-00.1.json`, {
      results: {},
      configs: {},
      model_name: 'm',
    }),
    ...tasks.map((task) =>
      linesFile(
        `${folder}samples_${task}_2026-01-0${day}T00-00-00.1.jsonl`,
        range(length).map((doc_id) => ({
          doc_id,
          doc_hash: `${task}${doc_id}`,
          metrics: ['acc'],
          acc: doc_id % 2,
          ...line(doc_id),
        })),
      ),
    ),
  ];

  it('names two runs of a model by folder or date, across their benchmarks', async () => {
    const solvers = async (first, second) =>
      Object.keys(meansOf(await readRunLogs([...run(first, 1, ['a', 'b']), ...run(second, 2, ['a', 'b'])])));
    expect(await solvers('out/old/m/', 'out/new/m/')).toEqual(['m (old)', 'm (new)']);
    expect(await solvers('', '')).toEqual(['m (2026-01-01T00-00-00)', 'm (2026-01-02T00-00-00)']);
  });

  it('gives chance where each option is a context, as in WinoGrande', async () => {
    const line = (id) => ({
      target: `won ${id}.`,
      arguments: [
        ['Ann', ` won ${id}.`],
        ['Bea', ` won ${id}.`],
      ],
      filtered_resps: [
        [-1, false],
        [-2, false],
      ],
    });
    expect(meansOf(await readRunLogs(run('', 1, ['w'], line), derive))).toEqual({
      m: 0.5,
      'floor:chance': 0.5,
    });
  });

  it('reads a large file in pieces, and gives a fault its true line', async () => {
    const [results, samples] = run('', 1, ['a'], () => ({ doc: 'x'.repeat(100_000) }), 100);
    expect(await readRunLogs([results, samples])).toMatchObject({ inputs: [{ rows: 100 }], warnings: [] });
    const damaged = textFile(samples.name, samples.bytes.toString().replace('"doc_id":95,', '"doc_id":95,,'));
    await expect(readRunLogs([results, damaged])).rejects.toThrow(/line 96/);
  });
});

describe('terminal-bench', () => {
  const trials = [true, true, false, null].map((is_resolved, i) => ({
    task_id: `t${i}`,
    trial_name: `t${i}.1-of-1`,
    is_resolved,
    failure_mode: 'parse_error',
    trial_started_at: TIME,
  }));
  const metadata = {
    run_id: 'r',
    agent_name: 'terminus',
    model_name: 'm',
    dataset_name: 'core',
    task_ids: range(5).map((i) => `t${i}`),
  };
  const folder = [
    ...trials.flatMap((trial) =>
      ['commands.txt', 'agent-logs/episode-0/debug.json', 'results.json'].map((name) =>
        jsonFile(`r/${trial.task_id}/${trial.trial_name}/${name}`, name === 'results.json' ? trial : 'ls'),
      ),
    ),
    jsonFile('r/run_metadata.json', metadata),
    jsonFile('r/tb.lock', {}),
  ];
  const results = jsonFile('r/results.json', {
    results: trials,
    accuracy: 0.5,
    resolved_ids: ['t0', 't1'],
    unresolved_ids: ['t2', 't3'],
  });

  it("reads each trial once, with or without the run's results", async () => {
    for (const files of [folder, [...folder, results]]) {
      const log = await readRunLogs(files);
      expect([scoresOf(log), log.rows[0].solver, codesOf(log)]).toEqual([
        [1, 1, 0, 0, null],
        'terminus + m',
        ['not_a_log'],
      ]);
    }
    expect((await readRunLogs([results])).checks).toMatchObject([{ solver: 'r', status: 'agrees' }]);
  });
});

describe('Harbor', () => {
  const trial = (i, reward, more = {}) =>
    jsonFile(`job/t${i}__x/result.json`, {
      task_name: `t${i}`,
      source: 'bench',
      agent_info: { name: 'codex', model_info: { name: 'm' } },
      verifier_result: reward === null ? null : { rewards: { reward } },
      started_at: TIME,
      ...more,
    });
  const failed = (exception_type) => ({ exception_info: { exception_type } });
  const files = (mean, n_total_trials = 4) => [
    jsonFile('job/config.json', {}),
    textFile('job/t0__x/verifier/reward.txt', '1'),
    jsonFile('job/result.json', {
      n_total_trials,
      stats: { evals: { codex__m__bench: { metrics: [{ mean }] } } },
    }),
    trial(0, 1),
    trial(1, 0, failed('AgentTimeoutError')),
    trial(2, null, failed('SandboxBuildFailedError')),
    trial(3, 0, { ...failed('ApiError'), reward_valid: false }),
  ];

  it('keeps the reward of an agent that timed out, and accounts for both ways to count the rest', async () => {
    expect(scoresOf(await readRunLogs(files(0.25)))).toEqual([1, 0, 0, null]);
    const statuses = await Promise.all(
      [1 / 3, 0.25, 0.9].map(async (mean) => (await readRunLogs(files(mean))).checks[0].status),
    );
    expect(statuses).toEqual(['agrees', 'explained', 'differs']);
    expect((await readRunLogs(files(0.5, 9))).cutOff).toEqual(['codex + m']);
  });
});

describe('tau2-bench', () => {
  const criteria = [
    { actions: [{ name: 'get_user_details' }] },
    { actions: [{ name: 'cancel_reservation' }] },
    { communicate_info: ['327'] },
  ];
  const header = {
    info: { num_trials: 2, agent_info: { llm: 'm' }, environment_info: { domain_name: 'airline' } },
    tasks: criteria.map((evaluation_criteria, id) => ({ id: String(id), evaluation_criteria })),
  };
  const simulations = range(5).map((i) => ({
    id: `s${i}`,
    task_id: String(i % 3),
    trial: Math.floor(i / 3),
    start_time: TIME,
    termination_reason: i === 4 ? 'infrastructure_error' : 'user_stop',
    reward_info: { reward: Number(i < 2) },
  }));

  it('reads one file or a folder, with what never ran unscored', async () => {
    const folder = [
      jsonFile('r/results.json', header),
      ...simulations.map((each) => jsonFile(`r/simulations/${each.id}.json`, each)),
    ];
    for (const files of [[jsonFile('r.json', { ...header, simulations })], folder]) {
      const log = await readRunLogs(files, derive);
      expect(scoresOf(log)).toEqual([1, 1, 0, 0, null, null, 1, 0, 0]);
      expect(log).toMatchObject({ benchmarks: [{ name: 'airline' }], warnings: [] });
    }
  });
});

it("reads one of Every Eval Ever's metrics, with its direction and range", async () => {
  const metrics = [
    ['right', false, 1],
    ['slips', true, 10],
  ];
  const log = await readRunLogs(
    [
      jsonFile('e.json', {
        model_info: {},
        evaluation_timestamp: '1750000000',
        evaluation_results: metrics.map(([metric_name, lower_is_better, max_score]) => ({
          evaluation_name: 'b',
          evaluation_result_id: `b.${metric_name}`,
          metric_config: { metric_name, lower_is_better, min_score: 0, max_score },
          score_details: { score: max_score / 2 },
        })),
      }),
      linesFile(
        'e_samples.jsonl',
        range(2).flatMap((i) =>
          metrics.map(([name, , most]) => ({
            model_id: 'm',
            evaluation_name: 'b',
            evaluation_result_id: `b.${name}`,
            sample_id: `s${i}`,
            evaluation: { score: i * most },
          })),
        ),
      ),
    ],
    { scoreKey: 'slips' },
  );
  expect(scoresOf(log)).toEqual([0, 10]);
  expect(log).toMatchObject({
    benchmarks: [{ lowerIsBetter: true, scale: { low: 0, high: 10 } }],
    checks: [{ status: 'agrees' }],
  });
});
