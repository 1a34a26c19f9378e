import type { Certification } from '@floor/certify';
import { InputError } from '@floor/core';
import { type FileTable, writePythonJson, writeRows } from '@floor/io';
import { writeSplit } from '../dataset/index.js';
import type { OutputFile } from '../outcome.js';
import type { Loaded } from './load-benchmark.js';

const EXTENSIONS = ['csv', 'tsv', 'json', 'jsonl'];
const BINARY_EXTENSIONS = ['parquet', 'arrow', 'xlsx'];

/** Every name that a certification's rows may be written under. */
export const SPLIT_FILE_NAMES: readonly string[] = [
  ...['certified', 'certified-labels'].flatMap((stem) =>
    EXTENSIONS.map((extension) => `${stem}.${extension}`),
  ),
  ...BINARY_EXTENSIONS.map((extension) => `certified.${extension}`),
  'removed.json',
  'kept-ids.txt',
];

function inOwnFormat(stem: string, table: FileTable, positions: readonly number[]): OutputFile {
  const { extension, content } = writeRows(table, positions);
  return { name: `${stem}.${extension}`, content };
}

/** The labels file's rows for these positions, after its header if it has one. */
function keptLabels({ table }: Loaded, labels: FileTable, positions: readonly number[]): OutputFile {
  const hasHeader = labels.rows.length > table.rows.length;
  const rows = hasHeader ? [0, ...positions.map((position) => position + 1)] : positions;
  return inOwnFormat('certified-labels', labels, rows);
}

/** The kept rows in a folder's own layout, or in a file's binary format. */
async function asShipped({ file, table }: Loaded, rows: number[], { warnings }: Certification) {
  if (!file.folder && !BINARY_EXTENSIONS.includes(table.format)) return [];
  try {
    return await writeSplit(file, table, rows, new Map(), 'certified');
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warnings.push({ code: error.code, message: `${error.message} They are in certified.json.` });
    return [];
  }
}

/** A subset is written from its own file, unless the protocol then dropped some of its rows. */
export const keptFrom = (source: Loaded, subset: Loaded | undefined, { split }: Certification): Loaded =>
  subset?.benchmark.rows.length === split.n ? subset : source;

/** The kept and removed rows. The first file is the one whose hash is the split's. */
export async function splitFiles(
  source: Loaded,
  from: Loaded,
  certification: Certification,
  considered: readonly number[],
): Promise<OutputFile[]> {
  const { split } = certification;
  const { table } = from;
  const kept = new Set(split.rows);
  const rows = from === source ? split.rows : from.benchmark.rows.map(({ position }) => position);
  const idAt = new Map(
    source.benchmark.rows.map(({ position, id }) => [position, /[\r\n]/.test(id) ? JSON.stringify(id) : id]),
  );
  const removed = considered.filter((position) => !kept.has(position));
  const files = [
    { name: 'certified.json', content: writePythonJson(table, rows) },
    ...(table.format === 'json' ? [] : [inOwnFormat('certified', table, rows)]),
    ...(source.labels ? [keptLabels(source, source.labels, split.rows)] : []),
    { name: 'removed.json', content: writePythonJson(source.table, removed) },
    { name: 'kept-ids.txt', content: split.rows.map((position) => `${idAt.get(position)!}\n`).join('') },
  ];
  const shipped = await asShipped(from, rows, certification);
  return [...files, ...shipped.filter(({ name }) => files.every((file) => file.name !== name))];
}
