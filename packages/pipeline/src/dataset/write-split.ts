import { baseName, hashJson, type Row, sha256 } from '@floor/core';
import { type InputFile, readJson, writeTable } from '@floor/io';
import { jsonText } from '../json-text.js';
import type { OutputFile } from '../outcome.js';
import { STATE_FILE } from './folder.js';
import type { SplitTable } from './read-split.js';
import { unpackedPath } from './split-names.js';
import type { FolderSplit, SplitFile } from './split.js';

type Edits = ReadonlyMap<number, Row>;

export const DICT_FILE = 'dataset_dict.json';
/** What `dataset_info.json` says of sizes, which no longer holds. */
const SIZE_KEYS = ['splits', 'download_size', 'dataset_size', 'size_in_bytes', 'download_checksums'];

async function writeParts(
  { parts }: SplitTable,
  positions: readonly number[],
  edits: Edits,
): Promise<(OutputFile & { extension: string })[]> {
  const files = [];
  for (const { path, table, start, names, positions: inFile } of parts) {
    const isOwn = (position: number): boolean => position >= start && position < start + inFile.length;
    const own = positions.filter(isOwn).map((position) => inFile[position - start]!);
    if (own.length === 0 && parts.length > 1) continue;
    const asRead = (row: Row): Row =>
      Object.fromEntries(
        table.columns.flatMap((column, at) => {
          const key = names?.[at] ?? column;
          return Object.hasOwn(row, key) ? [[column, row[key]]] : [];
        }),
      );
    const changes = [...edits]
      .filter(([position]) => isOwn(position))
      .map(([position, row]) => [inFile[position - start]!, asRead(row)] as const);
    files.push({ name: unpackedPath(path), ...(await writeTable(table, own, new Map(changes))) });
  }
  return files;
}

/** What `load_from_disk` needs beside the Arrow files. A new fingerprint keeps it from using the source's cache. */
function savedFiles({ saved, name: split }: FolderSplit, parts: readonly OutputFile[]): OutputFile[] {
  const rewritten = (file: InputFile): object => {
    const stored = Object.entries(readJson(file) as object).filter(([key]) => !SIZE_KEYS.includes(key));
    if (baseName(file.name) !== STATE_FILE) return Object.fromEntries(stored);
    return {
      ...Object.fromEntries(stored),
      _data_files: parts.map(({ name }) => ({ filename: baseName(name) })),
      _fingerprint: hashJson(parts.map(({ content }) => sha256(content))).slice(0, 16),
    };
  };
  const files = saved.map((file) => ({ name: file.name, content: jsonText(rewritten(file)) }));
  return saved[0]?.name.includes('/')
    ? [...files, { name: DICT_FILE, content: jsonText({ splits: [split] }) }]
    : files;
}

/**
 * Rows of a split in its own format. A file's rows are named `stem` and its extension; a folder's, by their own paths
 * in it. `edits` gives the new cells of rows that change.
 */
export async function writeSplit(
  { folder }: SplitFile,
  table: SplitTable,
  positions: readonly number[],
  edits: Edits,
  stem: string,
): Promise<OutputFile[]> {
  const written = await writeParts(table, positions, edits);
  const parts = written.map(({ name, extension, content }) => ({
    name: folder ? name : `${stem}.${extension}`,
    content,
  }));
  return folder ? [...parts, ...savedFiles(folder, parts)] : parts;
}

/** The paths in its folder at which `writeSplit` may write a split's rows. */
export const rowPathsOf = ({ folder }: SplitFile): string[] =>
  folder?.parts.map(({ name }) => unpackedPath(name)) ?? [];

/** The same, with the files that go beside them. */
export function layoutPathsOf(split: SplitFile): string[] {
  const saved = split.folder?.saved.map(({ name }) => name) ?? [];
  return [...rowPathsOf(split), ...saved, ...(saved[0]?.includes('/') ? [DICT_FILE] : [])];
}
