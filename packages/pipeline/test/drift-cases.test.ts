import { readdirSync } from 'node:fs';
import { renderHtml, renderText } from '@floor/report';
import { describe, expect, it } from 'vitest';
import { dataFile, dataPath, describeWithData } from '../../../tooling/testing/shared-data.js';
import { runDrift } from '../src/drift/index.js';

const file = (name, content) => ({ name, bytes: new TextEncoder().encode(content) });
const caseFile = (name) => dataFile(`../cases/drift/${name}`);
const drifted = ({ timeline }) =>
  timeline.filter(({ verdict }) => verdict === 'DRIFT').map(({ wave }) => wave);

/** Four questions, each with five equal draws of each wave's answer. */
function capture(answers) {
  const rows = [...'abcd'].flatMap((question_id) =>
    answers.flatMap((text, wave) =>
      [1, 2, 3, 4, 5].map((draw) => ({ question_id, engine: 'e', wave, draw, text })),
    ),
  );
  return file('rows.json', JSON.stringify(rows));
}

describeWithData('drift on known cases', () => {
  it.each([
    ['number.jsonl', 'refund window: 30 → 14 days, in 8 of 8 draws'],
    ['option.csv', 'option: A → C, in 5 of 5 draws'],
    ['bare-letters.csv', 'option: A → B, in 5 of 5 draws'],
  ])('finds the changed facts of %s', async (name, change) => {
    const { result, report, good } = await runDrift(caseFile(name));
    expect([result.verdict, result.channels.facts.verdict, good]).toEqual(['DRIFT', 'DRIFT', false]);
    expect(result.channels.wording.verdict).not.toBe('DRIFT');
    expect(report.verdict.summary).toContain(change);
  });

  it('finds the three weeks in which facts changed, and not the paraphrase', async () => {
    const weeks = caseFile('seven-weeks.jsonl');
    const { result } = await runDrift(weeks, { on: ['facts'] });
    expect([result.verdict, drifted(result)]).toEqual(['DRIFT', ['week-4', 'week-5', 'week-6']]);
    expect((await runDrift(weeks, { late: 'week-3' })).result.channels.wording.verdict).toBe('DRIFT');
    expect((await runDrift(weeks, { on: ['facts'], late: 'week-3' })).result.verdict).toBe('NO_DRIFT');
  });

  it('takes week 10 for the last of ten, and says why', async () => {
    const files = readdirSync(dataPath('../cases/drift/ten-weeks')).map((name) =>
      caseFile(`ten-weeks/${name}`),
    );
    const { result, report } = await runDrift(files);
    expect([result.verdict, result.perCell[0].lateWave, drifted(result)]).toEqual([
      'DRIFT',
      'week-10',
      ['week-10'],
    ]);
    expect(renderText(report, { color: false, width: 200, verbose: true })).toContain('by their names');
  });

  it('reads American dates', async () => {
    const { perCell } = (await runDrift(caseFile('us-dates.csv'))).result;
    expect(perCell[0]).toMatchObject({ earlyDate: '2025-03-03', lateDate: '2025-03-31' });
  });
});

describe('the headline', () => {
  it('warns of repeats that a cache may have served', async () => {
    const { verdict } = (await runDrift(capture(['Boil the water', 'Heat your water']))).report;
    expect(verdict).toMatchObject({ label: 'DRIFT', summary: expect.stringMatching(/identical.*cache/) });
  });

  it('says since when a change has lasted', async () => {
    const { summary } = (await runDrift(capture(['30 days', '30 days', '14 days', '14 days']))).report
      .verdict;
    expect(summary).toMatch(/facts changed since wave "2".*30 → 14 days/);
  });

  it('says where negation was not checked', async () => {
    const { verdict } = (await runDrift(capture(['安全です', '安全ではない']), { on: ['facts'] })).report;
    expect(verdict).toMatchObject({
      tone: 'unsure',
      summary: expect.stringContaining('Negation was not checked'),
    });
  });
});

describe('a release whose facts changed', () => {
  it('keeps its wording figures, records the whole verdict and quotes no answer', async () => {
    const rows = capture(['The secret is 30 days', 'The secret is 14 days']);
    const [all, alone] = [await runDrift(rows), await runDrift(rows, { on: ['wording'] })];
    expect(all.files.slice(0, 2)).toEqual(alone.files.slice(0, 2));
    expect(JSON.parse(all.files[2].content)).toMatchObject({
      verdict: 'DRIFT',
      publishedVerdict: 'NO_DRIFT',
    });
    expect(JSON.stringify(all.files)).not.toContain('secret');

    const release = all.files.map(({ name, content }) => file(name, content));
    expect((await runDrift(release)).report.verdict).toMatchObject({
      label: 'DRIFT',
      summary: expect.stringContaining('as its summary records'),
    });
    await expect(runDrift(release, { on: ['facts'] })).rejects.toMatchObject({ code: 'bad_flag' });
  });
});

describe('a file of names', () => {
  const rows = capture(['Try Acme, Inc. or <b>Bolt', 'Try bolts']);

  it.each([
    '# brands\r\nAcme, Inc.\r\n\r\n<b>Bolt | Bolts\r\n',
    '"Acme, Inc."\n<b>Bolt|Bolts',
    '["Acme, Inc.", "<b>Bolt|Bolts"]',
  ])('may be written %j', async (content) => {
    const { mentions } = (await runDrift(rows, { track: file('names', content) })).result;
    expect(mentions.map(({ name, waves }) => [name, ...waves.map(({ share }) => share.value)])).toEqual([
      ['Acme, Inc.', 1, 0],
      ['<b>Bolt', 1, 1],
    ]);
  });

  it('stays text on the page, and may not be empty', async () => {
    const { report } = await runDrift(rows, { track: file('names', '<b>Bolt') });
    expect(await renderHtml(report)).not.toContain('<b>Bolt');
    await expect(runDrift(rows, { track: file('names', '# none\n') })).rejects.toMatchObject({
      code: 'no_rows',
    });
  }, 60_000);
});
