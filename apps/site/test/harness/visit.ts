import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { ROOT } from '../../../../tooling/testing/cli.js';
import { type OpenSite, openSite } from './open-site.js';

export let site: OpenSite;

/** Builds and serves the site once, for every test of the suite that calls this. */
export function withSite() {
  beforeAll(async () => {
    site = await openSite();
  });
  afterAll(() => site?.close());
}

// A new tab costs more than most tests do. The site stores nothing, so a tab is as good as new once it has left a page.
let spareTab: Page | undefined;

async function leave(page: Page) {
  await page.goto(`${site.url}index.html`);
  await page.emulateMedia({ colorScheme: 'light' });
  await page.setViewportSize({ width: 1280, height: 720 });
  page.removeAllListeners();
  spareTab = page;
}

/**
 * Opens a page. The test then fails on any request to another origin, missing file, or error in the console.
 * With options, even empty ones, it gets a browser context of its own, with nothing cached.
 */
export async function visit(path: string, options?: object) {
  const page = (!options && spareTab) || (await site.browser.newPage(options));
  if (page === spareTab) spareTab = undefined;
  page.setDefaultTimeout(60_000);
  const requests: string[] = [];
  const errors: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  page.on('response', (response) => response.status() >= 400 && errors.push(`Missing: ${response.url()}`));
  page.on('pageerror', ({ message }) => errors.push(message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  onTestFinished(async ({ task }) => {
    await (options || task.result?.state === 'fail' ? page.close() : leave(page));
    const own = [site.url, `blob:${new URL(site.url).origin}/`];
    expect(requests.filter((url) => !own.some((start) => url.startsWith(start)))).toEqual([]);
    expect(errors).toEqual([]);
  });
  await page.goto(site.url + path);
  return { page, requests, errors };
}

export const lines = (header: string, row: (i: number) => string, count = 30) =>
  [header, ...Array.from({ length: count }, (_, i) => row(i))].join('\n');

export const control = (page: Page, key: string) => page.locator(`[data-control=${key}]`);

/** Drops files on a control, as a drag from the desktop does. With no control, it misses them all. */
export async function drop(page: Page, key: string | null, ...paths: string[]) {
  const files = paths.map((path) => ({
    name: basename(path),
    base64: readFileSync(resolve(ROOT, path), 'base64'),
  }));
  const dataTransfer = await page.evaluateHandle((all) => {
    const transfer = new DataTransfer();
    for (const { name, base64 } of all)
      transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
    return transfer;
  }, files);
  const target = key === null ? page.locator('h1') : control(page, key).locator('.drop');
  await target.dispatchEvent('drop', { dataTransfer });
  await page
    .locator('.chosen span')
    .getByText(files[0].name, { exact: true })
    .first()
    .waitFor({ state: 'attached' });
  // A file may take the place of one of its name, which shows only in that the result goes.
  await page.locator('.result').waitFor({ state: 'detached' });
}

/** Waits for a run to end, and gives its verdict. */
export async function verdict(page: Page) {
  await page.locator('.result, .fault').first().waitFor();
  expect(await page.locator('.fault').allTextContents()).toEqual([]);
  return page.locator('.floor-verdict-label').textContent();
}

export async function run(page: Page) {
  await page.locator('form[aria-busy=false]').waitFor();
  await page.click('#run');
  return verdict(page);
}

export async function download(page: Page, name: string, encoding: 'utf8' | null = 'utf8') {
  await page.locator('.takeaway').evaluate((details) => (details.open = true));
  const [file] = await Promise.all([page.waitForEvent('download'), page.click(`a[download="${name}"]`)]);
  expect(file.suggestedFilename()).toBe(name);
  return readFileSync(await file.path(), encoding);
}
