import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { floor, ROOT, scratch } from '../../../../tooling/testing/cli.js';
import { control, download, drop, lines, run, verdict, visit } from '../harness/visit.js';

const LEAKY = lines(
  'text,label,topic,note',
  (i) => `${i % 2 ? 'never' : 'a'} w${i * 37},${i % 2},t${i % 3},n${i}`,
  80,
);
const log = (solver, score) => lines('task_id,solver,score', (i) => `${i},${solver},${score}`);
const saved = (name, content) => join(scratch({ [name]: content }), name);

const command = (page) => page.locator('.command code').textContent();
const shown = (page, key) => page.locator(`#${key} option:checked`).textContent();
const settled = (page) => page.locator('form[aria-busy=false] legend', { hasText: 'Columns' }).waitFor();
const goTo = (page, name) => page.getByRole('link', { name, exact: true }).click();

export function form() {
  it('clears the labels, the sample and the rest when another file takes the place of theirs', async () => {
    const { page } = await visit('audit.html');
    await drop(page, 'files', saved('first.csv', LEAKY));
    await page.getByText('More settings').click();
    await drop(
      page,
      'labelsFile',
      saved(
        'labels.txt',
        lines('0', (i) => `${(i >> 1) % 2}`, 79),
      ),
    );
    await page.getByLabel('Rows to sample').fill('60');
    await page.getByLabel('The file has no header').check();
    await drop(page, 'files', saved('second.csv', LEAKY));
    expect(await run(page)).toBe('LEAKS');
    expect(await command(page)).toBe('floor audit second.csv');
  });

  it('clears the settings of a log that is replaced by adding another and then removing it, but not the margin', async () => {
    const { page } = await visit('compare.html');
    const scores = (name, a, b) => saved(name, `${log('a', a)}\n${log('b', b).replace(/.*\n/, '')}`);
    await drop(page, 'files', scores('errors.csv', 0, 1));
    await page.getByLabel('Margin').fill('0.02');
    await page.getByText('More settings').click();
    await page.getByLabel('Lower is better', { exact: true }).check();
    await drop(page, 'files', scores('accuracy.csv', 1, 0));
    expect(await page.locator('#lowerIsBetter').isChecked()).toBe(true);
    await page.getByLabel('Remove errors.csv').click();
    await page.locator('select#baseline').selectOption('a');
    await run(page);
    expect(await command(page)).toBe('floor compare accuracy.csv --baseline a --margin 0.02');
  });

  it('marks an example, and lets neither it nor its scale stand for the user’s own file', async () => {
    const { page } = await visit('judge.html#example');
    await verdict(page);
    expect(await page.locator('.result').textContent()).toMatch(/^This is an example/);

    await drop(
      page,
      'files',
      saved(
        'own.csv',
        lines('item,system,score,mark', (i) => `${i},a,${i % 9},7`),
      ),
    );
    await settled(page);
    expect(await page.locator('.chosen span').allTextContents()).toEqual(['own.csv']);
    expect(await page.locator('#scale').inputValue()).toBe('');
    expect(await shown(page, 'systemKey')).toBe('system');
    await page.locator('#referenceScoreKey').selectOption('mark');
    await page.locator('#scale').fill('0-10');
    await run(page);
    expect(await command(page)).toContain('--reference-score-key mark');
    expect(await page.locator('.example-note').count()).toBe(0);

    await page.reload();
    await page.locator('.welcome').waitFor();
    expect(new URL(page.url()).hash).toBe('');
  });

  it('adds a second drop to the first, takes one that misses, and keeps all while another job is in view', async () => {
    const { page } = await visit('lift.html');
    await drop(page, 'files', saved('model.csv', log('model', 1)));
    await drop(page, null, saved('floors.csv', log('floor:noop', 0)));
    await settled(page);
    expect(await shown(page, 'taskKey')).toBe('task_id');
    await page.dblclick('#run');
    const label = await verdict(page);
    expect(await command(page)).toBe('floor lift model.csv floors.csv');

    await goTo(page, 'Verify');
    await page.getByRole('button', { name: 'Run verify' }).waitFor();
    await goTo(page, 'Lift');
    expect(await verdict(page)).toBe(label);
    await page.goBack();
    await page.getByRole('button', { name: 'Run verify' }).waitFor();
    await page.goBack();
    expect(await verdict(page)).toBe(label);
  });

  it('keeps the other columns when one changes, takes none for a column, and gives the real error', async () => {
    const { page } = await visit('audit.html');
    await drop(page, 'files', saved('set.csv', LEAKY));
    await page.locator('#labelKey').selectOption('note');
    const fault = await page.locator('.fault').textContent();
    expect(await shown(page, 'textKey')).toBe('text');
    await page.click('#run');
    await page.locator(':is(select, input):focus').waitFor();
    expect(await page.locator('.fault').textContent()).toBe(fault);

    await page.locator('#labelKey').selectOption('label');
    await page.locator('#stratumKey').selectOption({ label: 'None' });
    await run(page);
    expect(await command(page)).toContain('--stratum-key none');
  });

  it('names controls in its advice, copies its command, and shows every row of a cue', async () => {
    const { page } = await visit('audit.html#example', {
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    await verdict(page);
    const prose = (await page.locator('.floor-report').allTextContents()).join();
    expect(prose.match(/.*(\s--[a-z]|`).*/g)).toBeNull();
    expect(prose).toContain('go to certify');
    await page.locator('.takeaway summary').click();
    await page.getByRole('button', { name: 'Copy' }).click();
    await page.getByRole('button', { name: 'Copied' }).waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(await command(page));
    const [{ ids }] = JSON.parse(await download(page, 'result.json')).cues;
    expect(ids.length).toBeGreaterThan(5);
    expect(await page.locator('.floor-report details:has(mark)').first().textContent()).toContain(ids.at(-1));
  });

  it('checks the kept rows, and never verifies an edited source', async () => {
    const folder = scratch({ 'set.csv': LEAKY });
    floor(['certify', 'set.csv', '--out', 'out'], { cwd: folder });
    const kept = readFileSync(join(folder, 'out/certified.csv'), 'utf8');
    const { page } = await visit('verify.html');
    await drop(
      page,
      'files',
      saved('certificate (1).json', readFileSync(join(folder, 'out/certificate.json'))),
    );
    await drop(page, 'source', join(folder, 'set.csv'));
    const withKept = async (name, content) => {
      await drop(page, 'kept', saved(name, content));
      await page.click('#run');
      const text = await page.locator('.floor-verdict-label, .fault').textContent();
      await control(page, 'kept').getByRole('button', { name: 'Remove' }).click();
      return text;
    };
    expect(await withKept('certified.csv', kept)).toBe('VERIFIED');
    expect(await withKept('certified.csv', `${kept}more,1,t0,n\n`)).toMatch(/^NOT.VERIFIED$/);
    expect(await withKept('certified (1).csv', kept)).toBe('VERIFIED');
    expect(await withKept('certified (2).csv', 'edited')).toMatch(/^NOT.VERIFIED$/);

    await drop(page, 'with', join(folder, 'set.csv'));
    await drop(page, 'source', saved('set.csv', LEAKY.replace('never', 'ever')));
    expect(await run(page)).toMatch(/^NOT.VERIFIED$/);
  });

  it('reads a folder', async () => {
    const folder = scratch({ 'model.csv': log('model', 1), 'floors.csv': log('floor:noop', 0) });
    const { page } = await visit('lift.html');
    await page.getByLabel('A folder').setInputFiles(folder);
    await settled(page);
    await run(page);
    const [, , name] = (await command(page)).split(' ');
    const expected = floor(['lift', name, '--json'], { cwd: join(folder, '..') }).json();
    expect(JSON.parse(await download(page, 'result.json'))).toEqual(expected);
  });

  it('says so when a worker is lost', async () => {
    const { page, errors } = await visit('certify.html');
    await drop(page, 'files', join(ROOT, 'examples/certify/claims.jsonl'));
    await settled(page);
    const [worker] = await Promise.all([page.waitForEvent('worker'), page.click('#run')]);
    await worker.evaluate(() => reportError(new Error('out of memory'))).catch(() => undefined);
    expect(await page.locator('.fault').textContent()).toMatch(/^A worker stopped/);
    await expect.poll(() => page.workers().length, { timeout: 30_000 }).toBe(0);
    errors.length = 0;
  });
}
