import { renderText } from '@floor/report';
import { describe, expect, it } from 'vitest';
import { filesAt, jsonFile, textFile } from '../../../tooling/testing/log-files.js';
import { dataPath, describeWithData } from '../../../tooling/testing/shared-data.js';
import { runDrift } from '../src/drift/index.js';
import { runJudge } from '../src/judge/index.js';

const cases = (path) => filesAt(dataPath(`../cases/logs/${path}`));

describeWithData("a harness's log as judgments", () => {
  it("gives promptfoo's own totals for a rubric, and shows them", async () => {
    const { result, report } = await runJudge(cases('promptfoo-repeat3.json'), {
      scoreKey: 'rubric',
      reference: 'model-b',
    });
    const system = (name) => result.systems.find((each) => each.name === name);
    expect(system('model-a')).toMatchObject({ items: 12, raw: { value: expect.closeTo(24 / 30) } });
    expect(system('floor:decline').role).toBe('floor');
    expect(renderText(report, { width: 100, verbose: true })).toMatch(
      /model-a +rubric +agrees +0\.667 +0\.667/,
    );
  });

  it('holds no log against a bar if its own figure is unexplained', async () => {
    const files = [...cases('inspect-own-metric.json'), ...cases('inspect-ordered/old.json')];
    await expect(runJudge(files, { reference: 'm/old', bar: 0.1 })).rejects.toThrow(/0\.400.*0\.600/);
  });

  it('refuses an error rate', async () => {
    await expect(runJudge(cases('lm-error-rate'), { scale: '0-1' })).rejects.toThrow(
      /lower "wer,none" is better/,
    );
  });
});

describe("a harness's logs as waves", () => {
  const wave = (name, day, price, { provider = 'p', cached = false, order = (i) => i } = {}) =>
    jsonFile(name, {
      version: 3,
      timestamp: `2026-01-0${day}T00:00:00Z`,
      stats: {},
      results: Array.from({ length: 90 }, (_, testIdx) => {
        const item = order(Math.floor(testIdx / 3));
        const output = `${['Well,', 'So', 'Today'][testIdx % 3]} item${item} costs ${price + item} dollars.`;
        return {
          provider: { id: provider },
          testIdx,
          vars: { item },
          success: true,
          score: 1,
          response: { output, cached },
        };
      }),
    });
  const first = wave('monday.json', 1, 100);

  it('finds a change, and none where only the order of tests changed', async () => {
    expect(
      (await runDrift([first, wave('friday.json', 5, 200), textFile('notes.md', '# Notes')])).result.verdict,
    ).toBe('DRIFT');
    const { result } = await runDrift([first, wave('friday.json', 5, 100, { order: (i) => 29 - i })]);
    expect(result.verdict).toBe('NO_DRIFT');
  });

  it('compares a model with the one that replaced it', async () => {
    const { result } = await runDrift([first, wave('friday.json', 5, 200, { provider: 'q' })]);
    expect([result.verdict, result.models]).toMatchObject(['DRIFT', [{ to: expect.stringContaining('q') }]]);
  });

  it('takes no replayed log for a new wave', async () => {
    await expect(runDrift([first, wave('friday.json', 5, 100, { cached: true })])).rejects.toThrow(
      /friday.json.*cache/,
    );
  });
});
