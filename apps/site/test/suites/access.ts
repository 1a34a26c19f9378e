import { join } from 'node:path';
import axe from 'axe-core';
import { expect, it } from 'vitest';
import { ROOT } from '../../../../tooling/testing/cli.js';
import { verdict, visit } from '../harness/visit.js';

const VIEWS = [
  { colorScheme: 'light', width: 1280 },
  { colorScheme: 'dark', width: 360 },
];

async function expectAccessible(page) {
  await page.evaluate(axe.source);
  for (const { colorScheme, width } of VIEWS) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html}`);
    expect(serious).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }
}

async function tabTo(page, selector) {
  for (let presses = 0; presses < 60; presses++) {
    await page.keyboard.press('Tab');
    if (await page.evaluate((wanted) => document.activeElement.matches(wanted), selector)) return;
  }
  throw new Error(`Tab never reached ${selector}`);
}

export function access() {
  it.each([
    'index.html',
    'status.html',
    'status/halueval-general.propensity.html',
    'manual/guides/site.html',
  ])('has no serious finding on %s, in light on a desktop and dark on a phone', async (path) =>
    expectAccessible((await visit(path)).page),
  );

  it.each(['audit', 'drift', 'items'])('nor on a result of %s', async (job) => {
    const { page } = await visit(`${job}.html#example`);
    await verdict(page);
    await page.getByText('More settings').click();
    await page.locator('.preview summary').click();
    await expectAccessible(page);
  });

  it('nor on a fault', async () => {
    const { page } = await visit('verify.html');
    await page.getByRole('button', { name: 'Run verify' }).click();
    await page.getByText('Choose a file first.').waitFor();
    await expectAccessible(page);
  });

  it('goes from the home page to a download by keyboard alone', async () => {
    const { page } = await visit('index.html');
    // Listening starts a round trip to the browser, which a key pressed at the same moment can overtake.
    const opened = page.waitForEvent('filechooser');
    await tabTo(page, '.to-lift');
    await page.keyboard.press('Enter');
    await page.locator('#files').waitFor();
    await tabTo(page, '#files');
    const [chooser] = await Promise.all([opened, page.keyboard.press('Space')]);
    await chooser.setFiles(join(ROOT, 'examples/lift/support-agent.runs.jsonl'));
    await page.locator('.preview').waitFor();
    await tabTo(page, '#run');
    await page.keyboard.press('Enter');
    await page.locator('.result:focus').waitFor();
    await page.keyboard.press('Tab');
    const [file] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Enter')]);
    expect(file.suggestedFilename()).toBe('report.html');
  });
}
