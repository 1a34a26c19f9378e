import { sha256, valueAt } from '@floor/core';
import { type DriftAnalysis, releaseTables } from '@floor/drift';
import { type InputFile, readJson, readText, writeCsv } from '@floor/io';
import type { Environment } from '../environment.js';
import { jsonText } from '../json-text.js';
import type { OutputFile } from '../outcome.js';
import { hashesOfPassing, readOutput } from '../output-folder.js';
import { isSummary, CHANNELS_FILE, CHANNELS_FORMAT } from '../migrations/drift.js';

export const SUMMARY_FORMAT = 'floor-drift/2';
export const SUMMARY_FILE = 'summary.json';
export const CHECKSUMS_FILE = 'SHA256SUMS.txt';
const SUMMED_FILES = ['cells.csv', 'gap-pairs.csv', SUMMARY_FILE];

/** These quote the answers, or are in the tables already. */
const UNPUBLISHED = ['changed', 'changes', 'perCell'];

/** A release's four files. They hold figures and names, and no text of any question or answer. */
export function writeRelease(analysis: DriftAnalysis): OutputFile[] {
  const { cells, gapPairs } = releaseTables(analysis);
  const published = (key: string, value: unknown): unknown => (UNPUBLISHED.includes(key) ? undefined : value);
  const summary = JSON.parse(
    JSON.stringify({ format: SUMMARY_FORMAT, ...analysis.result }, published),
  ) as object;
  const files = [
    { name: 'cells.csv', content: writeCsv(cells.columns, cells.rows) },
    { name: 'gap-pairs.csv', content: writeCsv(gapPairs.columns, gapPairs.rows) },
    { name: SUMMARY_FILE, content: jsonText(summary) },
  ];
  const checksums = files.map(({ name, content }) => `${sha256(content)}  ${name}\n`).join('');
  return [...files, { name: CHECKSUMS_FILE, content: checksums }];
}

/** A release with no record is known by its own checksums. */
async function recogniseRelease(environment: Environment, out: string): Promise<Record<string, string>> {
  const list = await readOutput(environment, out, CHECKSUMS_FILE);
  const lines = (): string[] => (list ? readText(list).trim().split('\n') : []);
  const isListed = (name: string) => (file: InputFile) => lines().includes(`${sha256(file.bytes)}  ${name}`);
  const hashes = await hashesOfPassing(environment, out, {
    ...Object.fromEntries(SUMMED_FILES.map((name) => [name, isListed(name)])),
    [SUMMARY_FILE]: (file) => isListed(SUMMARY_FILE)(file) && isSummary(readJson(file)),
    [CHECKSUMS_FILE]: () => lines().length === SUMMED_FILES.length,
    [CHANNELS_FILE]: (file) => valueAt(readJson(file), 'format') === CHANNELS_FORMAT,
  });
  return SUMMARY_FILE in hashes ? hashes : {};
}

export async function reserveRelease(environment: Environment, out: string, force?: boolean): Promise<void> {
  const names = [...SUMMED_FILES, CHECKSUMS_FILE];
  await environment.reserve?.({ names, recognise: () => recogniseRelease(environment, out), force });
}
