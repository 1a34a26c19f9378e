import { sha256 } from '@floor/core';
import { type DriftAnalysis, releaseTables } from '@floor/drift';
import { writeCsv } from '@floor/io';
import { jsonText } from '../json-text.js';
import type { OutputFile } from '../outcome.js';

export const SUMMARY_FORMAT = 'floor-drift/1';
export const SUMMARY_FILE = 'summary.json';
export const CHECKSUMS_FILE = 'SHA256SUMS.txt';

/** The four release files. They hold figures and names, and no text of any question or answer. */
export function writeRelease(analysis: DriftAnalysis): OutputFile[] {
  const { cells, gapPairs } = releaseTables(analysis);
  const summary = { format: SUMMARY_FORMAT, ...analysis.result, perCell: undefined, changes: undefined };
  const files = [
    { name: 'cells.csv', content: writeCsv(cells.columns, cells.rows) },
    { name: 'gap-pairs.csv', content: writeCsv(gapPairs.columns, gapPairs.rows) },
    { name: SUMMARY_FILE, content: jsonText(summary) },
  ];
  const checksums = files.map(({ name, content }) => `${sha256(content)}  ${name}\n`).join('');
  return [...files, { name: CHECKSUMS_FILE, content: checksums }];
}
