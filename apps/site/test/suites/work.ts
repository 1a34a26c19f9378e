import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { floor, scratch } from '../../../../tooling/testing/cli.js';
import { control, download, drop, lines, run, verdict, visit } from '../harness/visit.js';
import { shell } from './jobs.js';

const leaky = (count, from = 0) =>
  lines('text,label', (i) => `${i % 2 ? 'never' : 'a'} w${(i + from) * 37},${i % 2}`, count);
const saved = (name, content) => join(scratch({ [name]: content }), name);
const command = (page) => page.locator('.command code').textContent();
const held = (page, key) => control(page, key).locator('.chosen span').allTextContents();
const ready = (page) => page.locator('form[aria-busy=false] legend', { hasText: 'Columns' }).waitFor();

export function work() {
  it('loses no edit in three rounds of repair, by the steps on the screen alone', async () => {
    const { page } = await visit('audit.html');
    await drop(page, null, saved('set.csv', leaky(80)));
    await run(page);
    await page.getByRole('link', { name: 'go to repair' }).click();
    await page.getByRole('button', { name: 'Run repair' }).waitFor();
    await ready(page);
    await run(page);
    for (const [round, word] of ['first', 'second', 'third'].entries()) {
      expect(await page.locator('.result h2').textContent()).toContain(`round ${round + 1}`);
      expect(await page.locator('.downloads a').first().getAttribute('download')).toBe('worksheet.csv');
      const edited = (await download(page, 'worksheet.csv')).replace(/(?:never|a) (w\d+)/, `${word} $1`);
      await page.getByRole('link', { name: 'go to repair' }).click();
      await page.getByText('Drop the edited sheet').waitFor();
      await drop(page, null, saved(`worksheet (${round}).csv`, edited));
      await run(page);
    }
    expect((await download(page, 'repaired.csv')).match(/first|second|third/g).sort()).toEqual([
      'first',
      'second',
      'third',
    ]);
  });

  it('keeps a result through the status table, the manual and the home page', async () => {
    const { page } = await visit('lift.html');
    await drop(page, 'files', 'examples/lift/support-agent.runs.jsonl');
    const label = await run(page);
    for (const [name, heading] of [
      ['Status', /benchmarks/i],
      ['Manual', /manual|Floor/i],
      ['Floor', /How much/],
    ]) {
      await page.locator('.masthead').getByRole('link', { name, exact: true }).click();
      await page.locator('h1', { hasText: heading }).waitFor();
      await page.locator('.result').waitFor({ state: 'detached' });
    }
    await page.getByRole('link', { name: 'Is the new model better?' }).waitFor();
    await page.getByRole('link', { name: 'Did the system beat nothing?' }).click();
    expect(await verdict(page)).toBe(label);
  });

  it('sorts a training split and a labels file from the benchmark, takes a correction, and clears all', async () => {
    const { page } = await visit('audit.html');
    await drop(page, null, saved('train.csv', leaky(60, 100)), saved('test.csv', leaky(60)));
    await drop(
      page,
      'files',
      saved(
        'keys.txt',
        lines('0', (i) => `${i % 2}`, 59),
      ),
    );
    expect(await Promise.all(['files', 'train', 'labelsFile'].map((key) => held(page, key)))).toEqual([
      ['test.csv'],
      ['train.csv'],
      ['keys.txt'],
    ]);
    await drop(page, null, saved('test.csv', leaky(70)));
    await page.getByText('70 rows').first().waitFor();
    expect(await held(page, 'train')).toEqual(['train.csv']);
    await page.getByRole('button', { name: 'Clear all' }).click();
    await page.locator('.welcome').waitFor();
    expect(await page.locator('.chosen').count()).toBe(0);
  });

  it('tells a training split by its content, whatever it is called, and lets the user overrule that', async () => {
    const { page } = await visit('audit.html');
    const places = () => Promise.all(['files', 'train'].map((key) => held(page, key)));
    await drop(page, null, saved('b.csv', leaky(200, 100)), saved('a.csv', leaky(60)));
    await expect.poll(places).toEqual([['a.csv'], ['b.csv']]);
    await drop(page, null, saved('c.csv', leaky(150, 400)));
    await expect.poll(places).toEqual([['a.csv'], ['b.csv', 'c.csv']]);
    await page.getByRole('button', { name: 'Use it as the benchmark' }).click();
    await expect.poll(places).toEqual([['c.csv'], []]);
    // A longer version of the benchmark begins with its rows, and one of like size is another benchmark.
    await drop(page, null, saved('d.csv', leaky(400, 400)));
    await expect.poll(places).toEqual([['d.csv'], []]);
    await drop(page, null, saved('e.csv', leaky(500, 1000)));
    await expect.poll(places).toEqual([['e.csv'], []]);
  });

  it('compares two files of one name, each by its own columns, and lets a third correct one', async () => {
    const { page } = await visit('compare.html');
    await drop(
      page,
      null,
      saved(
        'results.csv',
        lines('task_id,score', (i) => `${i},0`),
      ),
    );
    await ready(page);
    await drop(
      page,
      null,
      saved(
        'results.csv',
        lines('problem,score', (i) => `${i},1`),
      ),
    );
    await page.getByRole('button', { name: 'Replace the earlier file' }).waitFor();
    await page.getByLabel('Task, column 2').selectOption('problem');
    expect(await run(page)).toBe('RANKED');
    expect(JSON.parse(await download(page, 'result.json')).leaderboard.map(({ score }) => score)).toEqual([
      1, 0,
    ]);

    await page.getByRole('link', { name: 'Lift', exact: true }).click();
    await page.getByRole('button', { name: 'Run lift' }).waitFor();
    for (const count of [30, 40]) {
      await drop(
        page,
        null,
        saved(
          'log.csv',
          lines('task_id,solver,score', (i) => `${i},model,1`, count),
        ),
      );
      await page.getByText(`${count} rows`).waitFor();
    }
    expect(await held(page, 'files')).toEqual(['log.csv']);
  });

  it('tells renamed downloads apart, with a command that gives the same result, and offers nothing as certified', async () => {
    const cwd = scratch({ 'set.csv': leaky(80) });
    floor(['certify', 'set.csv', '--out', 'out'], { cwd });
    cpSync(join(cwd, 'out/certificate.json'), join(cwd, 'certificate (1).json'));
    const kept = saved(
      'certified (1).csv',
      `${readFileSync(join(cwd, 'out/certified.csv'), 'utf8')}more,1\n`,
    );
    cpSync(kept, join(cwd, 'certified (1).csv'));
    const { page } = await visit('verify.html');
    await drop(page, null, kept, join(cwd, 'set.csv'), join(cwd, 'certificate (1).json'));
    expect(await run(page)).toBe('NOT_VERIFIED');
    expect(await page.locator('.result').textContent()).toContain('certified (1).csv is not what');
    expect(JSON.parse(await download(page, 'result.json'))).toEqual(shell(await command(page), cwd));

    await page.getByRole('link', { name: 'Certify', exact: true }).click();
    await page.getByRole('button', { name: 'Run certify' }).waitFor();
    await drop(page, null, join(cwd, 'set.csv'));
    expect(await run(page)).toBe('NOT_CERTIFIABLE');
    expect(await page.locator('.downloads a:visible').allTextContents()).toEqual([
      expect.stringContaining('report.html'),
      expect.stringContaining('everything.zip'),
    ]);
    expect((await page.locator('.downloads a').allTextContents()).join()).not.toContain('certified');
  });

  it('keeps the rows beside long ids on a phone, and does not show MEASURED as a pass', async () => {
    const { page } = await visit('judge.html', { viewport: { width: 390, height: 800 } });
    await drop(
      page,
      null,
      saved(
        'set.csv',
        lines('item,system,score', (i) => `${'f'.repeat(28)}${i},${'m'.repeat(60)},${1 + (i % 5)}`),
      ),
    );
    await page.locator('#scale').fill('1-5');
    await page.locator('.preview td').first().waitFor();
    expect((await page.locator('.preview td').first().boundingBox()).width).toBeLessThan(195);
    expect(await run(page)).toBe('MEASURED');
    expect(await page.locator('.floor-good').count()).toBe(0);
    expect((await page.locator('.floor-report td').first().boundingBox()).width).toBeLessThan(195);
  });
}
