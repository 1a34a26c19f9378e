import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '@floor/core';
import type { InputFile } from '@floor/io';
import { runCertify } from '@floor/pipeline/certify';
import { runLift } from '@floor/pipeline/lift';
import { REPORT_STYLES } from '@floor/report';
import { certificatePath, readEntries, readSplitEntries } from '@floor/status';
import { formNamed, FORMS } from '../forms/all-forms.js';
import { MAIN } from '../forms/form.js';
import { certificatePage } from '../pages/certificate.js';
import { homePage } from '../pages/home.js';
import { jobPage } from '../pages/job.js';
import { renderPage } from '../pages/layout.js';
import { manualPage } from '../pages/manual.js';
import { REPORT_STYLESHEET, SEARCH_INDEX } from '../pages/page.js';
import { statusPage } from '../pages/status.js';
import { bundle } from './bundle.js';
import { REPOSITORY, writeFile } from './files.js';
import { licencesOf } from './licences.js';
import { readManual } from './manual.js';
import { passagesOf } from './passages.js';

// Marks a folder as a build, which the next one may replace.
const MARKER = '.floor-site';

function clear(out: string): void {
  if (existsSync(out) && readdirSync(out).length > 0 && !existsSync(join(out, MARKER))) {
    const message = 'It holds files that are not an earlier build of the site. Name a new or empty folder.';
    refuse('folder_in_use', message, { file: out });
  }
  rmSync(out, { recursive: true, force: true });
  writeFile(join(out, MARKER), '');
}

const examplePath = (job: string): string => formNamed(job).example!.files[MAIN]![0]!;

function exampleOf(job: string): InputFile {
  const name = examplePath(job);
  return { name, bytes: readFileSync(join(REPOSITORY, name)) };
}

/** Writes the whole site into a folder, as static files. */
export async function buildSite(out: string): Promise<void> {
  const entries = [...readEntries(), ...readSplitEntries()];
  const { chapters, copies } = readManual(REPOSITORY);
  const lift = await runLift([exampleOf('lift')]);
  const issuedAt = new Date().toISOString();
  const certified = await runCertify({ source: exampleOf('certify') }, { issuedAt });
  const pages = [
    homePage(lift.result, entries),
    ...FORMS.map(jobPage),
    statusPage(entries),
    ...(await Promise.all(entries.map(certificatePage))),
    ...chapters.map((chapter) => manualPage(chapter, chapters)),
  ];

  clear(out);
  const assets = await bundle(out);
  const write = (path: string, content: string | Uint8Array): void => writeFile(join(out, path), content);
  for (const page of pages) write(page.path, renderPage(page, assets));
  for (const [source, path] of copies) write(path, readFileSync(join(REPOSITORY, source)));
  for (const entry of entries) write(`status/${entry.id}.json`, readFileSync(certificatePath(entry)));
  // The example of verify reads what that of certify writes.
  write(examplePath('verify'), JSON.stringify(certified.result));
  write(SEARCH_INDEX, JSON.stringify(passagesOf(chapters)));
  write(REPORT_STYLESHEET, REPORT_STYLES);
  write('licences.txt', licencesOf(assets.modules));
}
