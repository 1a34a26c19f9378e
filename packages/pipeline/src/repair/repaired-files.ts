import type { Repair } from '@floor/certify';
import { type FileTable, writeTable } from '@floor/io';
import { renderMarkdown } from '@floor/report';
import { repairCard } from '@floor/report/certify';
import type { Loaded } from '../certify/load-benchmark.js';
import { CARD_FILE } from '../dataset/card.js';
import { type Dataset, rowPathsOf, writeSplit } from '../dataset/index.js';
import type { FolderSplit } from '../dataset/split.js';
import { DICT_FILE } from '../dataset/write-split.js';
import { pathIn } from '../environment.js';
import { jsonText } from '../json-text.js';
import type { OutputFile } from '../outcome.js';

export const STEM = 'repaired';
/** The card of a repaired file. A folder has its own. */
export const CHANGES_FILE = 'card.md';

async function labelsFile(table: FileTable, sourceRows: number, { origins, labels = [] }: Repair) {
  const header = table.rows.length > sourceRows ? [0] : [];
  const positions = origins.map((origin) => origin + header.length);
  const edits = new Map(positions.map((position, row) => [position, { [table.columns[0]!]: labels[row] }]));
  const { extension, content } = await writeTable(table, [...header, ...positions], edits);
  return { name: `${STEM}-labels.${extension}`, content };
}

/** The repaired split, a copy of its training split, and what lists the two and names their classes. */
async function folderFiles(
  { source, train }: Dataset,
  tested: FolderSplit,
  { parts }: Loaded['table'],
  written: readonly OutputFile[],
  card: string,
): Promise<OutputFile[]> {
  const training = train.flatMap(({ folder }) => folder ?? []);
  const copies = training
    .flatMap((split) => [...split.parts, ...split.saved])
    .map(({ name, bytes }) => ({ name, content: bytes }));
  const paths = rowPathsOf(source).filter((path) => written.some(({ name }) => name === path));
  const splits = [
    { name: tested.name, paths },
    ...training.map((split) => ({ name: split.name, paths: split.parts.map(({ name }) => name) })),
  ];
  if (tested.saved.length > 0) {
    const content = jsonText({ splits: splits.map(({ name }) => name) });
    return [...written.map((file) => (file.name === DICT_FILE ? { ...file, content } : file)), ...copies];
  }
  const { inheritedKeys, loadingKeys, withKeys } = await import('../dataset/write-card.js');
  const keys = { ...inheritedKeys(tested), ...loadingKeys(splits, tested, parts[0]!.names) };
  return [...written, ...copies, { name: CARD_FILE, content: withKeys(CARD_FILE, card, keys) }];
}

/** The repaired rows as the source had them: a file, or a folder. `rows` and `labels` are their paths. */
export async function repairedFiles(
  dataset: Dataset,
  { table, labels }: Loaded,
  found: Repair,
): Promise<{ files: OutputFile[]; rows: string; labels: string | undefined }> {
  const { origins, repaired } = found;
  const { folder } = dataset.source;
  const edits = new Map(
    origins
      .map((origin, row) => [origin, repaired.rows[row]!] as const)
      .filter(([origin, row]) => row !== table.rows[origin]),
  );
  const written = await writeSplit(dataset.source, table, origins, edits, STEM);
  const card = renderMarkdown(repairCard(found.result));
  const { rekeyed, dropped } = found.result;
  const needsCard = rekeyed.length + dropped.rows > 0 && (!folder || folder.saved.length > 0);
  const inFolder = folder && (await folderFiles(dataset, folder, table, written, card));
  const rows = inFolder?.map((file) => ({ ...file, name: pathIn(STEM, file.name) })) ?? written;
  const keys = labels && (await labelsFile(labels, table.rows.length, found));
  return {
    files: [...rows, ...(keys ? [keys] : []), ...(needsCard ? [{ name: CHANGES_FILE, content: card }] : [])],
    rows: folder ? STEM : written[0]!.name,
    labels: keys?.name,
  };
}
