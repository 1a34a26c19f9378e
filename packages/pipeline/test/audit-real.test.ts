import { expect, it } from 'vitest';
import { dataFile, describeWithData } from '../../../tooling/testing/shared-data.js';
import { runAudit } from '../src/certify/index.js';

const audited = async (name, options = {}, labels?) =>
  (
    await runAudit(
      { source: dataFile(`benchmarks/${name}`), labels: labels && dataFile(`benchmarks/${labels}`) },
      { nPerm: 400, ...options },
    )
  ).result;
const rule = ({ rules }, name) => rules.find(({ feature }) => feature === name);

describeWithData('the audit of public benchmarks', () => {
  it('finds the negations in TruthfulQA, with no flags', async () => {
    const result = await audited('TruthfulQA.csv');
    expect(result).toMatchObject({ verdict: 'LEAKS', shape: 'paired', n: 790 });
    expect(result.blind.accuracy).toBeGreaterThanOrEqual(0.78);
    // FLOOR counts 322 of 373. One more right answer has "don’t", with an apostrophe that it does not read.
    expect(rule(result, 'highest negation')).toMatchObject({
      pointsTo: 'right',
      hits: 322 + 1,
      rows: 373 + 1,
    });
  });

  it('finds "not" in ARCT, and nothing once each row has its flipped twin', async () => {
    const { verdict, cues } = await audited('arct_train.tsv');
    expect([verdict, cues[0]]).toMatchObject([
      'LEAKS',
      { feature: 'not', pointsTo: 'right', hits: 298, rows: 419 },
    ]);
    expect((await audited('arct_train-doubled.tsv', { groupKey: '#id' })).verdict).toBe('CLEAN');
  });

  it("reads SNLI's labels off the hypothesis", async () => {
    const { verdict, blind } = await audited('snli_test.tsv', {
      textKey: ['hypothesis'],
      groupKey: 'premise',
    });
    expect(verdict).toBe('LEAKS');
    expect(blind.accuracy).toBeGreaterThanOrEqual(0.55);
    expect(blind.chance).toBeCloseTo(0.343, 3);
  });

  it("finds the last position in MMLU's psychology questions", async () => {
    const result = await audited('mmlu_high_school_psychology_test.csv');
    expect([result.verdict, rule(result, 'position_D')]).toMatchObject(['LEAKS', { hits: 190, rows: 545 }]);
  });

  it('finds the longest option in OpenBookQA', async () => {
    const result = await audited('openbookqa_test.tsv');
    expect([result.verdict, result.blind.chance]).toEqual(['LEAKS', 0.25]);
    expect(rule(result, 'longest option').accuracy).toBeCloseTo(0.364, 3);
  });

  it('finds length in RuCoLA, and the column that gives its label away', async () => {
    const { verdict, probes, warnings } = await audited('rucola_out_of_domain_dev.csv');
    expect(verdict).toBe('LEAKS');
    expect(probes.find(({ name }) => name === 'length').astar).toBeCloseTo(0.63, 2);
    expect(warnings.find(({ code }) => code === 'column_gives_label').message).toContain('error_type');
  });

  it('finds a leak in HaluEval QA', async () => {
    expect((await audited('halueval_qa_1000.json')).verdict).toBe('LEAKS');
  });

  it.each([
    ['mmlu_test_all.parquet', 14_042],
    ['piqa_valid.jsonl', 1838, 'piqa_valid-labels.lst'],
    ['winogrande_dev.jsonl', 1267],
    ['llmbar_natural.json', 100],
    ['halluqa_mc.json', 450],
    ['xcopa_zh_test.jsonl', 500],
  ])('audits all of %s', async (name, n, labels?) => {
    expect(await audited(name, { nPerm: 1 }, labels)).toMatchObject({ shape: 'choice', n });
  });
});
