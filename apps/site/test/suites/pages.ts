import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { readEntries } from '@floor/status';
import { parseHTML } from 'linkedom';
import { expect, it } from 'vitest';
import { filesUnder } from '../../src/build/files.js';
import { site, visit } from '../harness/visit.js';

export function pages() {
  it('links only to files that it holds, by relative paths, and has the policy on every page', () => {
    const paths = filesUnder(site.folder, '.').filter((path) => path.endsWith('.html'));
    expect(paths.length).toBeGreaterThan(readEntries().length);
    const broken = paths.flatMap((path) => {
      const { document } = parseHTML(readFileSync(join(site.folder, path), 'utf8'));
      expect(document.querySelector('meta[http-equiv]').getAttribute('content')).toContain(
        "default-src 'none'",
      );
      expect(document.querySelector('.floor-warnings')?.textContent ?? '', path).not.toContain('`');
      return [...document.querySelectorAll('[src], [href]:not(a[href^=http], a[href^=mailto])')]
        .map((element) => (element.getAttribute('href') ?? element.getAttribute('src')).split('#')[0])
        .filter((url) => url.startsWith('/') || !existsSync(join(site.folder, dirname(path), decodeURI(url))))
        .map((url) => `${path}: ${url}`);
    });
    expect(broken).toEqual([]);
  });

  it.each(['index.html', 'audit.html'])('loads %s in under 150 KB gzipped, fonts included', async (path) => {
    const { page, requests } = await visit(path, {});
    await page.evaluate(() => document.fonts.ready);
    expect(requests.filter((url) => url.endsWith('.woff2'))).toHaveLength(2);
    const sizes = requests.map(
      (url) => gzipSync(readFileSync(join(site.folder, url.slice(site.url.length)))).length,
    );
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(150_000);
  });

  it('finds a passage of the manual, and leads to its heading', async () => {
    const { page } = await visit('manual/guides/lift.html');
    await page.getByLabel('Search the manual').fill('pass does not mea');
    await page.locator('.search li a').first().click();
    await page.waitForURL(/#what-a-pass-does-not-mean$/);
    await page.getByLabel('Search the manual').fill('zzzzq');
    await page.getByText('No page has those words.').waitFor();
    for (const name of ['Get the floor command', 'What a pass does not mean']) {
      await page.locator('footer').getByRole('link', { name }).click();
      await page.locator(':target', { hasText: name }).waitFor();
    }
  });

  it('shows the whole of each plot on a phone, with its text at a readable size', async () => {
    const { page } = await visit('status/truthfulqa.propensity.html', {
      viewport: { width: 390, height: 800 },
    });
    await page.getByText('Each classifier').click();
    const plots = await page.locator('.floor-scroll > svg:visible').evaluateAll((all) =>
      all.map((svg) => ({
        hidden: svg.parentElement.scrollWidth - svg.parentElement.clientWidth,
        isReadable: svg.clientWidth / svg.viewBox.baseVal.width > 0.9,
      })),
    );
    expect(plots.length).toBeGreaterThan(0);
    for (const plot of plots) expect(plot).toEqual({ hidden: 0, isReadable: true });
  });

  it('opens Verify with the certificate that it was asked to verify', async () => {
    const { page } = await visit('status/llmbar-natural.v1.html');
    await page.getByRole('link', { name: 'Verify it in this browser' }).click();
    expect(await page.locator('.chosen span').textContent()).toBe('llmbar-natural.v1.json');
  });

  it('shows each certificate in the status table, sorts it, and leads to its page', async () => {
    const { page } = await visit('status.html');
    for (const protocol of ['propensity', 'v1']) {
      const entries = readEntries()
        .filter((entry) => entry.protocol === protocol)
        .sort((a, b) => b.certificate.source.n - a.certificate.source.n);
      const table = page.locator(`#${protocol === 'v1' ? 'v1' : 'files'} table`);
      expect(await table.locator('.status').allTextContents()).toEqual(
        entries.map(({ certificate }) => certificate.status),
      );
      const certified = entries.filter(({ certificate }) => certificate.status === 'CERTIFIED');
      expect(await table.locator('tfoot').textContent()).toContain(`${certified.length} certified`);
    }
    expect(await page.locator('#published tbody').count()).toBe(6);

    const names = page.locator('#files tbody th a');
    await page.locator('#files').getByRole('button', { name: 'Source → kept' }).click();
    expect(await names.last().textContent()).toBe('mmlu/test');
    await page.keyboard.press('Enter');
    expect((await names.allTextContents()).slice(0, 3)).toEqual([
      'mmlu/test',
      'snli/test',
      'halueval/general',
    ]);

    await page.locator('#files summary').first().click();
    expect(await page.locator('.command code:visible').textContent()).toMatch(
      /^floor certify mmlu_test_all.parquet --choices-key choices --answer-key answer /,
    );
    await names.first().click();
    expect(await page.locator('h1').textContent()).toContain('mmlu/test');
  });
}
