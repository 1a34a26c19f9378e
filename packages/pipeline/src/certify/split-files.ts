import type { Certification } from '@floor/certify';
import { type FileTable, writePythonJson, writeRows } from '@floor/io';
import type { OutputFile } from '../outcome.js';
import type { Loaded } from './load-benchmark.js';

const EXTENSIONS = ['csv', 'tsv', 'json', 'jsonl'];

/** Every name that a certification's rows may be written under. */
export const SPLIT_FILE_NAMES: readonly string[] = [
  ...['certified', 'certified-labels'].flatMap((stem) =>
    EXTENSIONS.map((extension) => `${stem}.${extension}`),
  ),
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
  return inOwnFormat(
    'certified-labels',
    labels,
    hasHeader ? [0, ...positions.map((position) => position + 1)] : positions,
  );
}

/** The kept and removed rows. The first file is the one whose hash is the split's. */
export function splitFiles(
  source: Loaded,
  subset: Loaded | undefined,
  { split }: Certification,
  considered: readonly number[],
): OutputFile[] {
  const kept = new Set(split.rows);
  // A subset is written from its own file, unless the protocol then dropped some of its rows.
  const [table, rows] =
    subset?.benchmark.rows.length === split.n
      ? [subset.table, subset.benchmark.rows.map(({ position }) => position)]
      : [source.table, split.rows];
  const idAt = new Map(
    source.benchmark.rows.map(({ position, id }) => [position, /[\r\n]/.test(id) ? JSON.stringify(id) : id]),
  );
  return [
    { name: 'certified.json', content: writePythonJson(table, rows) },
    ...(table.format === 'json' ? [] : [inOwnFormat('certified', table, rows)]),
    ...(source.labels ? [keptLabels(source, source.labels, split.rows)] : []),
    {
      name: 'removed.json',
      content: writePythonJson(
        source.table,
        considered.filter((position) => !kept.has(position)),
      ),
    },
    { name: 'kept-ids.txt', content: split.rows.map((position) => `${idAt.get(position)!}\n`).join('') },
  ];
}
