import { expect, it } from 'vitest';
import { dataFile, dataJson, describeWithData } from '../../../tooling/testing/shared-data.js';
import { runDrift } from '../src/drift/index.js';

const drift = async (name) => (await runDrift(dataFile(`drift/${name}.jsonl`), { stopwords: 'none' })).result;
const figures = (name, what) =>
  dataJson('expected.json').files[`drift/${name}.jsonl`].figures.find((figure) =>
    figure.what.startsWith(what),
  ).value;

function expectToMatch(test, expected) {
  expect([test.cells, test.moved]).toEqual([expected.cells, expected.moved]);
  expect(test.medianDelta).toBeCloseTo(expected.median_delta, 10);
  // Both sides come from 2,000 shuffles; these margins are four standard errors.
  const p = expected.permutation_p;
  expect(Math.abs(test.p - p)).toBeLessThanOrEqual(4 * Math.sqrt((2 * p * (1 - p)) / 2000));
  expect(Math.abs(test.expectedMoved - expected.null_mean_moved)).toBeLessThan(0.32);
}

describeWithData("drift on real answers, against NumPy's figures", () => {
  it.each([
    ['llama-3-to-3.1.real-change', { verdict: 'DRIFT', confirmed: 50 }],
    ['llama-3-to-3.1.two-draws', { verdict: 'DRIFT', confirmed: 0, tooFewDraws: 50, drawsNeeded: 7 }],
    ['llama-3.1.true-null', { verdict: 'NO_DRIFT', confirmed: 0 }],
    ['temperature-zero.null', { verdict: 'NO_DRIFT', confirmed: 0 }],
  ])('%s', { timeout: 60_000 }, async (name, verdict) => {
    const [result, expected] = [await drift(name), figures(name, 'floor test')];
    expect(result).toMatchObject(verdict);
    expectToMatch(result, expected);
    expect(result.medianFloor).toBeCloseTo(expected.median_floor, 10);
    expect(result.medianDrift).toBeCloseTo(expected.median_drift_sim, 10);
    expect(result.perCell.filter(({ text }) => text.delta === 0)).toHaveLength(
      expected.cells_where_drift_equals_floor,
    );
  });

  it('matches for each engine', async () => {
    const { engines } = (await drift('temperature-zero.null')).sensitivity;
    const expected = figures('temperature-zero.null', 'floor test per engine');
    expect(engines).toHaveLength(4);
    for (const test of engines) expectToMatch(test, expected[test.engine]);
  });

  it('cannot test single draws', async () => {
    expect(await drift('llmdrift-prime.no-repeats')).toMatchObject({
      verdict: 'UNTESTABLE',
      cells: 200,
      cellsWithFloor: 0,
      p: null,
    });
  });

  it('is fooled by dependent draws, and warns that time is not the cause', async () => {
    const result = await drift('llama-3.same-model-false-alarm');
    expect(result.verdict).toBe('DRIFT');
    expect(result.warnings.map(({ code }) => code)).toContain('overlapping_waves');
  });
});
