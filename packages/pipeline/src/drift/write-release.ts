import { sha256, valueAt } from '@floor/core';
import { type ChannelAnalysis, releaseTables, splitResult } from '@floor/drift';
import { type InputFile, readJson, readText, writeCsv } from '@floor/io';
import type { Environment } from '../environment.js';
import { jsonText } from '../json-text.js';
import type { OutputFile } from '../outcome.js';
import { hashesOfPassing, readOutput } from '../output-folder.js';

export const SUMMARY_FORMAT = 'floor-drift/1';
export const SUMMARY_FILE = 'summary.json';
export const CHECKSUMS_FILE = 'SHA256SUMS.txt';
export const CHANNELS_FILE = 'channels.json';
const CHANNELS_FORMAT = 'floor-drift-channels/1';
const SUMMED_FILES = ['cells.csv', 'gap-pairs.csv', SUMMARY_FILE];

/** A changed cell quotes its answers. */
const withoutQuotes = (added: object): object =>
  JSON.parse(
    JSON.stringify(added, (key, value: unknown) => (key === 'changed' ? undefined : value)),
  ) as object;

/**
 * The four files of the published wording test, and the other channels in a fifth. They hold figures and names,
 * and no text of any question or answer.
 */
export function writeRelease(analysis: ChannelAnalysis): OutputFile[] {
  const { cells, gapPairs } = releaseTables(analysis);
  const { published, added } = splitResult(analysis.result);
  if (published.verdict === 'NO_DRIFT' && added.verdict !== 'NO_DRIFT') {
    const message = `This verdict is of wording alone. The whole verdict is ${added.verdict}: see ${CHANNELS_FILE}.`;
    published.warnings.push({ code: 'wording_alone', message });
  }
  const summary = { format: SUMMARY_FORMAT, ...published, perCell: undefined, changes: undefined };
  const files = [
    { name: 'cells.csv', content: writeCsv(cells.columns, cells.rows) },
    { name: 'gap-pairs.csv', content: writeCsv(gapPairs.columns, gapPairs.rows) },
    { name: SUMMARY_FILE, content: jsonText(summary) },
  ];
  const checksums = files.map(({ name, content }) => `${sha256(content)}  ${name}\n`).join('');
  const channels = jsonText({ format: CHANNELS_FORMAT, ...withoutQuotes(added) });
  return [
    ...files,
    { name: CHECKSUMS_FILE, content: checksums },
    ...(published.source === 'release' ? [] : [{ name: CHANNELS_FILE, content: channels }]),
  ];
}

/** A release with no record is known by its own checksums. */
async function recogniseRelease(environment: Environment, out: string): Promise<Record<string, string>> {
  const list = await readOutput(environment, out, CHECKSUMS_FILE);
  const lines = (): string[] => (list ? readText(list).trim().split('\n') : []);
  const isListed = (name: string) => (file: InputFile) => lines().includes(`${sha256(file.bytes)}  ${name}`);
  const hashes = await hashesOfPassing(environment, out, {
    ...Object.fromEntries(SUMMED_FILES.map((name) => [name, isListed(name)])),
    [SUMMARY_FILE]: (file) =>
      isListed(SUMMARY_FILE)(file) && valueAt(readJson(file), 'format') === SUMMARY_FORMAT,
    [CHECKSUMS_FILE]: () => lines().length === SUMMED_FILES.length,
    [CHANNELS_FILE]: (file) => valueAt(readJson(file), 'format') === CHANNELS_FORMAT,
  });
  return SUMMARY_FILE in hashes ? hashes : {};
}

export async function reserveRelease(environment: Environment, out: string, force?: boolean): Promise<void> {
  const names = [...SUMMED_FILES, CHECKSUMS_FILE, CHANNELS_FILE];
  await environment.reserve?.({ names, recognise: () => recogniseRelease(environment, out), force });
}
