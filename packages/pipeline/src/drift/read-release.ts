import {
  baseName,
  FaultList,
  quote,
  refuse,
  sha256,
  type Table,
  valueAt,
  type Warning,
  withCells,
} from '@floor/core';
import { type DriftResult, type FigureOptions, releaseKind } from '@floor/drift';
import { type InputFile, readJson, readText, unguardCell } from '@floor/io';
import * as z from 'zod';
import { CHECKSUMS_FILE, SUMMARY_FILE, SUMMARY_FORMAT } from './write-release.js';
import { isSummary, migratedSummary, CHANNELS_FILE } from '../migrations/drift.js';

/** Checks each file that the list names, and returns those files' names. */
function verifyChecksums(list: InputFile, files: readonly InputFile[]): Set<string> {
  const faults = new FaultList();
  const listed = new Set<string>();
  for (const [index, line] of readText(list).split(/\r?\n/).entries()) {
    if (line.trim() === '') continue;
    const [, hash, path] = /^([\da-f]{64}) [ *]?(.+)$/i.exec(line) ?? [];
    if (hash === undefined || path === undefined) {
      const message = 'This is not a SHA-256 hash and a file name.';
      faults.add({ code: 'bad_checksums', file: list.name, line: index + 1, message });
      continue;
    }
    listed.add(baseName(path));
    for (const file of files.filter(({ name }) => baseName(name) === baseName(path))) {
      if (sha256(file.bytes) === hash.toLowerCase()) continue;
      const message = `It differs from its hash in ${CHECKSUMS_FILE}. To read it anyway, name it without that list.`;
      faults.add({ code: 'checksum_mismatch', file: file.name, message });
    }
  }
  faults.throwIfAny();
  return listed;
}

const Summary = z.looseObject({
  format: z.literal(SUMMARY_FORMAT),
  verdict: z.enum(['DRIFT', 'NO_DRIFT', 'UNTESTABLE']),
  settings: z.object({ seed: z.int().min(0) }),
  sensitivity: z.object({ drawTarget: z.int().min(1).nullable() }),
});

const FINDINGS = [
  ...(['verdict', 'on', 'eachWave', 'channels', 'timeline', 'since', 'alarm'] as const),
  ...(['coverage', 'models', 'mentions', 'embeddings'] as const),
];

/** `findings` are those that its answers gave. They are set only where checksums cover the summary. */
type Recorded = FigureOptions & {
  findings?: Partial<Pick<DriftResult, (typeof FINDINGS)[number]>>;
  counts?: Pick<DriftResult, 'cells' | 'moved'>;
};

/** The settings and the findings that a summary records. Another program's summary gives none. */
function readSummary(file: InputFile, added: InputFile | undefined): Recorded | undefined {
  const json = readJson(file);
  if (!isSummary(json)) return undefined;
  const summary = migratedSummary(json as object, added && readJson(added));
  const format = valueAt(summary, 'format');
  const { data } = Summary.safeParse(summary);
  if (data) {
    const { cells, moved, ...all } = summary as DriftResult;
    const findings = Object.fromEntries(FINDINGS.flatMap((key) => (key in all ? [[key, all[key]]] : [])));
    const drawTarget = data.sensitivity.drawTarget ?? undefined;
    return { seed: data.settings.seed, drawTarget, findings, counts: { cells, moved } };
  }
  const message =
    format === SUMMARY_FORMAT
      ? 'Its verdict, seed or draw target cannot be read.'
      : `Its format is ${quote(format)}, and this version of Floor reads ${quote(SUMMARY_FORMAT)}.`;
  refuse('bad_summary', message, { file: file.name });
}

/** Applies a release's checksums and summary, if they are among the files, and leaves the tables to be read. */
export function openRelease(files: readonly InputFile[]): {
  tableFiles: InputFile[];
  recorded: Recorded;
  warnings: Warning[];
} {
  const list = files.find(({ name }) => baseName(name) === CHECKSUMS_FILE);
  const summary = files.find(({ name }) => baseName(name) === SUMMARY_FILE);
  const added = list && files.find(({ name }) => baseName(name) === CHANNELS_FILE);
  const listed = list && verifyChecksums(list, files);
  const recorded = summary && readSummary(summary, added);
  const others = files.filter((file) => ![list, summary, added].includes(file));
  const isTable = ({ name }: InputFile): boolean =>
    !listed || (listed.has(baseName(name)) && !/\.(md|txt|html|pdf)$/i.test(name));
  const tableFiles = others.filter(isTable);
  if (tableFiles.length === 0) {
    const message = "Give a file of observations, or a release's folder, cells.csv or gap-pairs.csv.";
    refuse('no_tables', message, { file: files[0]?.name });
  }
  const unread = [...others.filter((file) => !isTable(file)), ...(summary && !recorded ? [summary] : [])];
  const warnings = unread.map(({ name }) => ({
    code: 'file_not_read',
    message: `${name} was not read: it is not one of the release's tables.`,
  }));
  if (recorded && !listed?.has(SUMMARY_FILE)) delete recorded.findings;
  return { tableFiles, recorded: recorded ?? {}, warnings };
}

const unguard = (table: Table): Table =>
  withCells(table, (cell) => (typeof cell === 'string' ? unguardCell(cell) : cell));

/** The tables by kind if they are a release's, or undefined if they are all observations. */
export function sortReleaseTables(
  tables: readonly Table[],
  files: number,
): { cells?: Table; gapPairs?: Table } | undefined {
  if (!tables.some(releaseKind)) return undefined;
  const release: { cells?: Table; gapPairs?: Table } = {};
  for (const table of tables) {
    const kind = releaseKind(table);
    if (!kind || release[kind] || tables.length < files) {
      const message =
        'A release is one cells file and one gap-pairs file. Give other files in a run of their own.';
      refuse('mixed_inputs', message, { file: table.file });
    }
    release[kind] = unguard(table);
  }
  return release;
}
