// Certifies halueval/general in the CLI and in the site, turn about, and times the page while it works.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { median } from '@floor/stats';
import { BROWSER, type OpenSite, openSite } from '../../../apps/site/test/harness/open-site.js';
import { measureFloor } from './harness/measure.js';

const DATA = process.env.FLOOR_DATA ?? fileURLToPath(new URL('../../../../shared/data', import.meta.url));
const SOURCE = join(DATA, 'floor-v1/halueval__general.json');
const RUNS = Number(process.argv[2] ?? 3);

// Scripts for the page are text, since the loader would rewrite a function.
const WATCH_PAUSES = `{
  let last = performance.now();
  window.longestPause = 0;
  setInterval(() => {
    window.longestPause = Math.max(window.longestPause, performance.now() - last);
    last = performance.now();
  }, 10);
}`;
const TIME_CANCEL = `(async () => {
  const started = performance.now();
  document.querySelector('#run').click();
  do await new Promise(requestAnimationFrame);
  while (document.querySelector('progress'));
  return performance.now() - started;
})()`;

type Page = Awaited<ReturnType<OpenSite['browser']['newPage']>>;

/** A fresh tab, with an empty cache, that has just begun to certify. */
async function begin({ browser, url }: OpenSite, protocol: string): Promise<{ page: Page; started: number }> {
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  await page.goto(`${url}certify.html`);
  await page.getByLabel('Protocol').selectOption({ label: protocol });
  await page.getByLabel('Benchmark').setInputFiles(SOURCE);
  await page.locator('.preview').waitFor();
  await page.evaluate(WATCH_PAUSES);
  const started = performance.now();
  await page.locator('#run').click();
  return { page, started };
}

async function compare(site: OpenSite, protocol: string, out: string): Promise<void> {
  const times = { cli: [] as number[], site: [] as number[], pause: [] as number[] };
  for (let run = 0; run < RUNS; run++) {
    times.cli.push(
      (await measureFloor(['certify', SOURCE, '--protocol', protocol, '--out', out, '--quiet'], 1)).seconds,
    );
    const { page, started } = await begin(site, protocol);
    await page.locator('.result, .fault').waitFor();
    times.site.push((performance.now() - started) / 1000);
    if (await page.locator('.fault').count()) throw new Error(await page.locator('.fault').innerText());
    times.pause.push(await page.evaluate<number>('window.longestPause'));
    await page.close();
  }
  const [cli, browser] = [median(times.cli), median(times.site)];
  console.log(
    `${protocol}: CLI ${cli.toFixed(1)} s, site ${browser.toFixed(1)} s, ratio ${(browser / cli).toFixed(2)}; ` +
      `longest pause of the page ${Math.max(...times.pause).toFixed(0)} ms`,
  );
}

async function cancel(site: OpenSite): Promise<void> {
  const { page } = await begin(site, 'propensity');
  await page.locator('progress[max]').waitFor();
  await page.waitForTimeout(1000);
  const started = performance.now();
  const shown = await page.evaluate<number>(TIME_CANCEL);
  while (page.workers().length > 0) await page.waitForTimeout(10);
  console.log(
    `cancel: shown after ${shown.toFixed(0)} ms, last worker gone after ${(performance.now() - started).toFixed(0)} ms`,
  );
}

if (!BROWSER) throw new Error('There is no chromium on PATH (or in FLOOR_BROWSER).');
const site = await openSite();
const out = mkdtempSync(join(tmpdir(), 'floor-bench-'));
try {
  console.log(`halueval/general, median of ${RUNS}`);
  for (const protocol of ['propensity', 'v1']) await compare(site, protocol, out);
  await cancel(site);
} finally {
  await site.close();
  rmSync(out, { recursive: true, force: true });
}
