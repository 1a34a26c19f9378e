import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { scratch } from '../../../../tooling/testing/cli.js';
import { drop, run, site, visit } from '../harness/visit.js';

// Besides these, `visit` fails any test in which a request goes to another origin.
export function privacy() {
  it('lets neither the page nor its workers reach another origin', async () => {
    const received = [];
    const other = createServer((request, response) => {
      received.push(request.url);
      response.writeHead(200, { 'Access-Control-Allow-Origin': '*' }).end();
    });
    await once(other.listen(0, '127.0.0.1'), 'listening');
    const context = await site.browser.newContext();
    onTestFinished(async () => {
      await context.close();
      other.close();
    });
    const elsewhere = `http://127.0.0.1:${other.address().port}`;
    const reaches = (url) =>
      fetch(url).then(
        () => true,
        () => false,
      );

    const page = await context.newPage();
    // Keeps the site's own workers alive, so that they can be asked.
    await page.addInitScript(() => (Worker.prototype.terminate = () => {}));
    await page.goto(`${site.url}audit.html#example`);
    await page.locator('.result').waitFor();
    expect(page.workers().length).toBeGreaterThan(0);
    for (const scope of [page, ...page.workers()]) {
      expect(await scope.evaluate(reaches, `${site.url}icon.svg`)).toBe(true);
      expect(await scope.evaluate(reaches, `${elsewhere}/from-the-site`)).toBe(false);
    }
    expect(received).toEqual([]);

    // The same call does arrive from a page with no policy.
    await page.goto(`${site.url}icon.svg`);
    expect(await page.evaluate(reaches, `${elsewhere}/control`)).toBe(true);
    expect(received).toEqual(['/control']);
  });

  it('shows markup in a file as text', async () => {
    const markup = '<img src=x class=planted><script class=planted>1</script>';
    const rows = Array.from({ length: 80 }, (_, i) => ({
      [`text ${markup}`]: `${i % 2 ? 'never' : 'plain'} ${markup} ${(i * 7919).toString(36).repeat(20)}`,
      label: i % 2 ? markup : '<b class=planted>',
    }));
    const name = '<i class=planted>.json';
    const { page } = await visit('audit.html');
    await drop(page, 'files', join(scratch({ [name]: JSON.stringify(rows) }), name));
    await page.getByLabel('Shape').selectOption('labelled');
    await page.getByLabel('Text', { exact: true }).selectOption(`text ${markup}`);
    await run(page);
    expect(await page.locator('.planted').count()).toBe(0);
    for (const part of ['.preview', '.result']) {
      expect(await page.locator(part).textContent()).toContain(markup);
      expect(await page.locator(part).textContent()).toContain(name);
    }
  });
}
