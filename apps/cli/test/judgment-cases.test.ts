import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { rankCorrelation, seeded } from '../../../packages/stats/src/index.js';
import { floor, scratch } from '../../../tooling/testing/cli.js';
import { dataPath, describeWithData } from '../../../tooling/testing/shared-data.js';

const sheet = (name) => dataPath(`../cases/judge/${name}.csv`);
const json = (words, cwd) => floor([...words, '--json'], { cwd }).json();
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const csv = (rows) =>
  [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join(',')).join('\n');

describeWithData('cases of judgments', () => {
  it('misses a bar that only a coin says is met', () => {
    const { status, stdout } = floor([
      'judge',
      sheet('coin'),
      '--scale',
      '0-1',
      '--human',
      sheet('coin-people'),
      '--bar',
      '0.8',
    ]);
    expect([status, stdout]).toEqual([
      1,
      expect.stringMatching(/^BAR MISSED.*The\s+judge\s+adds\s+nothing/s),
    ]);
  });

  it('allows for errors that 60 agreeing labels did not show', () => {
    const [{ human }] = json([
      'judge',
      sheet('all-agree'),
      '--scale',
      '0-1',
      '--human',
      sheet('all-agree-people'),
    ]).systems;
    expect(Math.abs(human.mean.low - 0.9)).toBeLessThan(0.015);
    expect(human.mean.high).toBeLessThanOrEqual(1);
  });

  it('holds a bar against noise between runs, unless the item interval is asked for', () => {
    const verdictWith = (...flags) =>
      json(['judge', sheet('run-noise'), '--scale', '1-5', '--bar', '0.6', ...flags]).verdict;
    expect([verdictWith(), verdictWith('--interval', 'item')]).toEqual(['BAR_MISSED', 'BAR_MET']);
  });

  it('gives identical scores an interval with width', () => {
    const [{ floorAdjusted }] = json(['judge', sheet('identical'), '--scale', '1-5']).systems;
    expect([floorAdjusted.low, floorAdjusted.high]).toEqual([
      expect.closeTo(0.83, 1),
      expect.closeTo(1.2, 1),
    ]);
  });

  it('shows that string matching is biased against mistralinstruct', () => {
    const [judged, people] = ['string-match-judge', 'people'].map((name) =>
      dataPath(`judge/xstest/${name}.csv`),
    );
    const { systems } = json(['judge', judged, '--scale', '0-1', '--human', people]);
    expect(systems.find(({ name }) => name === 'mistralinstruct').human.bias.high).toBeLessThan(0);
  });

  it("comes near AlpacaEval's length-controlled win rates, and withholds a guess", () => {
    const path = dataPath('judge/alpaca-eval-lengths/judgments.csv');
    const published = Object.entries(
      JSON.parse(readFileSync(dataPath('judge/alpaca-eval-lengths/published.json'), 'utf8')),
    );
    const { systems } = json(['judge', path, '--scale', '0-1']);
    const ours = published.map(
      ([model]) => systems.find(({ name }) => name === model).lengthControlled.value,
    );
    const errors = ours.map((value, at) => Math.abs(value - published[at][1]));
    expect(
      rankCorrelation(
        ours,
        published.map(([, value]) => value),
      ),
    ).toBeGreaterThan(0.95);
    expect(errors.reduce((a, b) => a + b) / errors.length).toBeLessThan(0.03);
    const variants = ours.filter((_, at) => published[at][0].startsWith('gpt-3.5'));
    expect(variants).toEqual(variants.toSorted((a, b) => b - a));

    const lines = readFileSync(path, 'utf8')
      .split('\n')
      .filter((line, at) => at === 0 || line.includes('gpt-3.5'));
    const alone = json(
      ['judge', 'few.csv', '--scale', '0-1'],
      scratch({ 'few.csv': lines.join('\n') }),
    ).systems;
    expect(alone[0]).toMatchObject({
      lengthControlled: null,
      length: { withheld: expect.stringContaining('longer') },
    });
  });
});

describe('made-up sheets', () => {
  it('holds a sheet with no reference to a bar on its mean, and refuses one meant for a ratio', () => {
    const cwd = scratch({
      'a.csv': csv(times(200, (item) => ({ item, score: Number(item < 180) }))),
      'b.csv': csv(times(200, (item) => ({ item, score: 1 + (item % 2) }))),
    });
    expect(
      ['0.8', '0.88'].map((bar) => json(['judge', 'a.csv', '--scale', '0-1', '--bar', bar], cwd).verdict),
    ).toEqual(['BAR_MET', 'BAR_MISSED']);
    expect(json(['judge', 'b.csv', '--scale', '1-5', '--bar', '0.8'], cwd).error.code).toBe(
      'bar_not_measurable',
    );
  });

  it('takes two sheets with no column of systems as two systems', () => {
    const cwd = scratch(
      Object.fromEntries(
        [2, 4].map((score) => [`s${score}.csv`, csv(times(30, (item) => ({ item, score })))]),
      ),
    );
    expect(json(['judge', 's2.csv', 's4.csv', '--scale', '1-5'], cwd).systems).toMatchObject([
      { name: 's2', mean: 2 },
      { name: 's4', mean: 4 },
    ]);
  });

  it('is no narrower with many tiny categories than with none', () => {
    const rows = times(90, (item) => ({ item, score: 1 + (Math.floor(item / 3) % 5), reference_score: 5 }));
    const cwd = scratch({
      'plain.csv': csv(rows),
      'tiny.csv': csv(rows.map((row) => ({ ...row, category: Math.floor(row.item / 3) }))),
    });
    const [plain, tiny] = ['plain.csv', 'tiny.csv'].map(
      (file) => json(['judge', file, '--scale', '1-5'], cwd).systems[0].floorAdjusted,
    );
    expect(tiny.high - tiny.low).toBeGreaterThanOrEqual(plain.high - plain.low);
  });

  describe('with a judge that favours the worse system', () => {
    const random = seeded(1);
    const rows = times(600, (item) =>
      ['flatterer', 'honest'].map((system) => {
        const truth = Number(random.next() < (system === 'honest' ? 0.8 : 0.45));
        return {
          item: `=${item}`,
          system,
          answer: `says ${truth}`,
          score: system === 'honest' ? truth : Number(truth || random.next() < 0.85),
        };
      }),
    ).flat();
    function labelled() {
      const cwd = scratch({ 'judged.csv': csv(rows) });
      floor(['judge', 'judged.csv', '--scale', '0-1', '--emit-sample', 'sheet.csv', '--sample-size', '100'], {
        cwd,
      });
      const blank = readFileSync(join(cwd, 'sheet.csv'), 'utf8');
      writeFileSync(join(cwd, 'sheet.csv'), blank.replace(/says (\d),$/gm, 'says $1,$1'));
      return { cwd, blank };
    }

    it('writes a sheet with no scores and no formula, and never replaces a filled one', () => {
      const { cwd, blank } = labelled();
      expect(blank.match(/^'=\d+,\w+,says \d,$/gm)).toHaveLength(200);
      expect(
        json(['judge', 'judged.csv', '--scale', '0-1', '--emit-sample', 'sheet.csv'], cwd).error.code,
      ).toBe('output_exists');
      floor(
        [
          'judge',
          'judged.csv',
          '--scale',
          '0-1',
          '--human',
          'sheet.csv',
          '--emit-sample',
          'more.csv',
          '--sample-size',
          '130',
        ],
        { cwd },
      );
      const more = readFileSync(join(cwd, 'more.csv'), 'utf8');
      expect([/says (\d),\1$/gm, /,$/gm].map((pattern) => more.match(pattern).length)).toEqual([200, 60]);
    });

    it('lets the labels turn the verdict, with one interval in judge, compare and lift', () => {
      const { cwd } = labelled();
      const compare = (...flags) => json(['compare', 'judged.csv', '--baseline', 'flatterer', ...flags], cwd);
      const { verdict, macro, leaderboard } = compare('--human', 'sheet.csv');
      expect([compare().verdict, verdict, leaderboard[0].name]).toEqual(['WORSE', 'BETTER', 'honest']);
      const ends = { low: expect.closeTo(macro.low, 9), high: expect.closeTo(macro.high, 9) };
      expect(
        json(['judge', 'judged.csv', '--scale', '0-1', '--human', 'sheet.csv'], cwd).differences,
      ).toMatchObject([{ first: 'honest', mean: ends, distinct: true }]);
      expect(json(['lift', 'judged.csv', '--human', 'sheet.csv'], cwd).comparisons).toMatchObject([
        { first: 'honest', difference: ends },
      ]);
    });

    it('meets no bar with a system that has no labels, and says how many would settle one', () => {
      const { cwd } = labelled();
      const bars = (human, bar) =>
        json(['judge', 'judged.csv', '--scale', '0-1', '--human', human, '--bar', bar], cwd).systems.map(
          (system) => system.bar,
        );
      writeFileSync(
        join(cwd, 'honest.csv'),
        readFileSync(join(cwd, 'sheet.csv'), 'utf8').replace(/^.*flatterer.*\n/gm, ''),
      );
      expect(bars('honest.csv', '0.6').map(({ met }) => met)).toEqual([false, true]);
      const [{ checks }] = bars('sheet.csv', '0.38');
      expect(checks[0].labelsNeeded).toBeGreaterThan(100);
    });
  });
});
