import {
  baseName,
  findColumn,
  InputError,
  isBlank,
  type JobControls,
  listSome,
  type Table,
} from '@floor/core';
import { type DriftOptions, type DriftResult, recomputeRelease, testDrift } from '@floor/drift';
import { type FileTable, type InputFile, readTable, readText } from '@floor/io';
import { driftReport } from '@floor/report/drift';
import type { Outcome } from '../outcome.js';
import { refuseCopies } from '../refuse-copies.js';
import { openRelease, sortReleaseTables } from './read-release.js';
import { writeRelease } from './write-release.js';

export interface RunDriftOptions extends Omit<DriftOptions, 'stopwords'> {
  /** A file of words to ignore, or `none`. The English list is the default. */
  stopwords?: 'none' | InputFile;
}

function readStopwords(stopwords: RunDriftOptions['stopwords']): string[] | undefined {
  if (stopwords === undefined) return undefined;
  return stopwords === 'none'
    ? []
    : (readText(stopwords)
        .replace(/#.*/g, '')
        .match(/[^\s,;"[\]]+/g) ?? []);
}

/** JSON can tell an empty answer from a missing one. In a sheet, an empty cell is missing. */
function withBlanksMissing(table: FileTable, textKey = 'text'): Table {
  const column = findColumn(table, textKey);
  if (column === undefined || !['csv', 'tsv', 'xlsx'].includes(table.format)) return table;
  return {
    ...table,
    rows: table.rows.map((row) => (isBlank(row[column]) ? { ...row, [column]: null } : row)),
  };
}

function refuseForRelease(options: RunDriftOptions): void {
  const flag = (['early', 'late', 'stopwords'] as const).find((name) => options[name] !== undefined);
  if (flag === undefined) return;
  const message = `--${flag} needs observations: the similarities of a release are already computed.`;
  throw new InputError({ code: 'bad_flag', message, flag: `--${flag}` });
}

/** Tests files of observations for drift, or recomputes a release from any of its four files. */
export async function runDrift(
  input: InputFile | readonly InputFile[],
  options: RunDriftOptions = {},
  controls: JobControls = {},
): Promise<Outcome<DriftResult>> {
  const { tableFiles, recorded, warnings } = openRelease([input].flat());
  // With draw numbers, a copy's rows are known as duplicates and count once.
  if (options.drawKey === 'none') refuseCopies(tableFiles, 'further draws');
  const tables: FileTable[] = [];
  for (const file of tableFiles) tables.push(await readTable(file));

  const release = sortReleaseTables(tables);
  if (release) refuseForRelease(options);
  const analysis = release
    ? recomputeRelease(release, {
        seed: options.seed ?? recorded.seed,
        drawTarget: options.drawTarget ?? recorded.drawTarget,
      })
    : await testDrift(
        tables.map((table) => withBlanksMissing(table, options.textKey)),
        { ...options, stopwords: readStopwords(options.stopwords) },
        controls,
      );

  const { result } = analysis;
  const files = writeRelease(analysis);
  result.warnings.push(...warnings, ...tables.flatMap((table) => table.warnings));
  const subject = listSome(
    tableFiles.map(({ name }) => baseName(name)),
    2,
  );
  return { result, good: result.verdict === 'NO_DRIFT', report: driftReport(result, subject), files };
}
