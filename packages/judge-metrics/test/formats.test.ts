import { tableOf } from '@floor/core';
import { describe, expect, it } from 'vitest';
import { judgeMetrics } from '../src/index.js';
import { codes, counts, first, refusal, scored } from './rows.js';

const toolValues = ({ toolFigures }) => toolFigures.map(({ value }) => value);

describe('BOAR', () => {
  const axes = (score) => ({ correctness: score, completeness: score, usefulness: score });
  const pair = (queryId, boar, winner, rest = {}) =>
    ['boarA', 'boarB'].map((order) => ({
      queryId,
      order,
      ok: true,
      system: 'arm',
      reference: 'refs',
      judgeModel: 'opus',
      seed: 7,
      mapped: { boar: axes(boar), ref: axes(5), winner },
      ...rest,
    }));

  it('takes each file as a run, with the declines and errors of its traces', () => {
    const floorScored = { floorScored: true, judgeModel: 'none (floor)', reference: undefined };
    const { systems } = judgeMetrics([
      tableOf([...pair('x', 4, 'boar'), ...pair('y', 2, 'ref')], 'one.judgments.jsonl'),
      tableOf([...pair('x', 3, 'tie'), ...pair('y', 1, 'ref', floorScored)], 'two.judgments.jsonl'),
      tableOf(
        [
          { itemId: 'y', answer: { declined: true } },
          { itemId: 'z', error: 'timeout' },
        ],
        'one.traces.jsonl',
      ),
    ]);
    expect(systems).toMatchObject([
      {
        items: 2,
        incompleteItems: ['z'],
        raw: { value: 0.5 },
        decline: { raw: { value: 0.4 } },
        position: { pairs: 3 },
      },
    ]);
    expect(counts(systems[0])).toEqual([1, 1, 2]);
    expect(toolValues(systems[0])).toEqual([0.6, 0.4]);
  });

  it('counts only good rows, and reads old ones that lack an order', () => {
    const old = { order: undefined };
    const rows = [...pair('x', 3, 'ref', old), pair('y', 5, 'tie', old)[0], { queryId: 'y', ok: false }];
    expect(judgeMetrics(rows).systems).toMatchObject([
      { items: 1, unscored: 1, floorAdjusted: { value: 0.5 } },
    ]);
  });
});

describe('AlpacaEval', () => {
  const rows = [2, 1, 1.5, 0, 1.75, null, NaN].map((preference, index) => ({
    instruction: `Task ${index}`,
    generator_1: 'base',
    generator_2: 'example',
    annotator: 'gpt4',
    preference,
  }));

  it('reads draws, failures and continuous preferences, and names the model by its folder', () => {
    const result = judgeMetrics(tableOf(rows, 'results/llama/gpt4/annotations.json'));
    expect(result.systems).toMatchObject([
      { name: 'llama', reference: 'base', unscored: 2, winRate: { value: 0.6 } },
    ]);
    expect(toolValues(result.systems[0])[0]).toBeCloseTo(55, 12);
    expect(codes(result)).not.toContain('one_order');
  });

  it('refuses a preference that has no meaning', () => {
    expect(refusal(() => judgeMetrics([{ ...rows[0], preference: 3 }])).faults).toMatchObject([{ row: 1 }]);
  });
});

describe('Arena-Hard', () => {
  const games = [
    ['A<<B', 'B<A'],
    ['B=A', 'A<B'],
    ['A>B', null],
  ];
  const rows = (key) =>
    games.map((scores, id) => ({ [key]: id, model: 'm', games: scores.map((score) => score && { score }) }));

  it('drops the row of a failed game in v2, and only the game in v0.1', () => {
    const [v2] = judgeMetrics(rows('uid')).systems;
    expect(counts(v2)).toEqual([1, 1, 0]);
    expect(toolValues(v2)).toEqual([75]);
    expect(toolValues(judgeMetrics(rows('question_id')).systems[0])[0]).toBeCloseTo(450 / 7, 12);
  });

  it("takes the answers' lengths from the prompt", () => {
    const answer = (slot, text) =>
      `<|The Start of Assistant ${slot}'s Answer|>\n${text}\n<|The End of Assistant ${slot}'s Answer|>`;
    const game = { score: 'B>A', user_prompt: answer('A', 'short') + answer('B', 'much longer') };
    expect(judgeMetrics([{ uid: 1, model: 'm', games: [game] }]).systems[0].length.longerWins).toBe(1);
  });
});

describe('MT-Bench', () => {
  it('keeps the last good row of a rerun, beside the average that FastChat would print', () => {
    const row = (score) => ({ question_id: 1, turn: 1, model: 'm', judge: ['gpt-4', 'single-v1'], score });
    const result = judgeMetrics([row(4), row(8), row(-1)]);
    expect(result.systems).toMatchObject([{ mean: 8, toolFigures: [{ value: 6 }, { name: 'turn 1' }] }]);
    expect(codes(result)).toContain('duplicate_rows');
    expect(codes(judgeMetrics([row(0)]))).toContain('out_of_range');
    expect(refusal(() => judgeMetrics([row(0)], { outOfRange: 'fail' })).code).toBe('out_of_range');
  });

  it('finds the reference of pairs on either side', () => {
    const row = (model_1, model_2) => ({
      question_id: 1,
      model_1,
      model_2,
      g1_winner: 'model_1',
      g2_winner: 'model_1',
    });
    const rows = [row('a', 'base'), row('base', 'b')];
    const wins = (options?) => judgeMetrics(rows, options).systems.map(({ name, wins }) => [name, wins]);
    expect(wins()).toEqual([
      ['a', 1],
      ['b', 0],
    ]);
    expect(wins({ reference: 'b' })).toEqual([['base', 1]]);
    expect(refusal(() => wins({ reference: 'c' })).code).toBe('unknown_reference');
  });
});

it("reads BiGGen-Bench's object keyed by id", () => {
  const entry = (id, score) => [id, { id, score, response_model_name: 'm', capability: 'planning' }];
  const [system] = judgeMetrics([Object.fromEntries([entry('x', 2), entry('y', 5)])]).systems;
  expect(system).toMatchObject({ name: 'm', mean: 3.5, categories: [{ category: 'planning' }] });
});

describe("Floor's own rows", () => {
  it('take axes from JSON in a cell or from a column each, under loosely spelt headers', () => {
    expect(
      first([{ Item: '1', System: 'a', Score: '{"x": 2, "y": 3}', 'Reference Score': '4,5' }]).raw.value,
    ).toBe(2.5 / 4.5);
    expect(first([{ item: 1, system: 'a', 'score.x': '2', 'score.y': '3' }]).mean).toBe(2.5);
  });

  it('take categories from a second table', () => {
    const categories = [{ question_id: '0', category: 'x' }];
    expect(first(scored([2, 4]), { categories }).categories).toMatchObject([
      { category: null, mean: 4 },
      { category: 'x', mean: 2 },
    ]);
    expect(refusal(() => first(scored([2], 5, { item: 9 }), { categories })).code).toBe('no_matching_items');
  });
});
