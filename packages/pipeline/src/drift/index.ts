import {
  baseName,
  findColumn,
  isBlank,
  type JobControls,
  listSome,
  optionName,
  refuse,
  type Row,
} from '@floor/core';
import { type DriftOptions, type DriftResult, recomputeRelease, testDrift } from '@floor/drift';
import type { FileTable, InputFile } from '@floor/io';
import { driftReport } from '@floor/report/drift';
import { observationImporter } from '@floor/results';
import { addFiles } from '../read-logs.js';
import type { Outcome } from '../outcome.js';
import { refuseCopies } from '../refuse-copies.js';
import type { Vectors } from '../vectors/vectors.js';
import { openRelease, sortReleaseTables } from './read-release.js';
import { readNames, readStopwords } from './word-lists.js';
import { writeRelease } from './write-release.js';

export { reserveRelease } from './write-release.js';

export interface RunDriftOptions extends Omit<DriftOptions, 'stopwords' | 'track'> {
  /** A file of words to ignore, or `none`. The English list is the default. */
  stopwords?: 'none' | InputFile;
  /** A file of names whose mentions are counted. */
  track?: InputFile;
  /** Turns on the meaning channel. */
  vectors?: Vectors;
}

/** JSON can tell an empty answer from a missing one. In a sheet, an empty cell is missing. */
function withBlanksMissing(table: FileTable, textKey = 'text'): readonly Row[] {
  const column = findColumn(table, textKey);
  if (column === undefined || !['csv', 'tsv', 'xlsx'].includes(table.format)) return table.rows;
  return table.rows.map((row) => (isBlank(row[column]) ? { ...row, [column]: null } : row));
}

function refuseForRelease(options: RunDriftOptions): void {
  const given = { ...options, on: options.on?.some((each) => each !== 'wording'), embeddings: options.embed };
  const keys = ['early', 'late', 'stopwords', 'track', 'waves', 'on', 'embeddings'] as const;
  const option = keys.find((key) => given[key]);
  if (option === undefined) return;
  const message = `${optionName(option)} needs observations: a release holds only similarities of wording.`;
  refuse('bad_flag', message, { option });
}

/** Tests files of observations for drift, or recomputes a release from any of its four files. */
export async function runDrift(
  input: InputFile | readonly InputFile[],
  { vectors, ...options }: RunDriftOptions = {},
  controls: JobControls = {},
): Promise<Outcome<DriftResult>> {
  const { tableFiles, recorded, warnings } = openRelease([input].flat());
  // With draw numbers, a copy's rows are known as duplicates and count once.
  if (options.drawKey === 'none') refuseCopies(tableFiles, 'further draws');
  const importer = observationImporter(options);
  warnings.push(
    ...(await addFiles(importer, tableFiles, (table) => withBlanksMissing(table, options.textKey))),
  );

  const embed = vectors?.embed;
  const release = sortReleaseTables(importer.tables, importer.size);
  if (release) refuseForRelease({ embed, ...options });
  const { seed = recorded.seed, drawTarget = recorded.drawTarget, stopwords, track } = options;
  const lists = { stopwords: stopwords && readStopwords(stopwords), track: track && readNames(track) };
  const analysis = release
    ? recomputeRelease(release, { seed, drawTarget })
    : await testDrift(importer, { embed, ...options, ...lists }, controls);

  const { result } = analysis;
  const isAsRecorded = recorded.counts?.cells === result.cells && recorded.counts.moved === result.moved;
  if (release && isAsRecorded) Object.assign(result, recorded.findings);
  vectors?.recordIn(result);
  const files = result.verdict === 'BASELINE' ? [] : writeRelease(analysis);
  result.warnings.push(...warnings);
  const names = tableFiles.map(({ name }) => baseName(name));
  const good = result.verdict === 'NO_DRIFT' || result.verdict === 'BASELINE';
  return { result, good, report: driftReport(result, listSome(names, 2)), files };
}
