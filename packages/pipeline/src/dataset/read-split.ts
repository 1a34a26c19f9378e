import { findColumn, InputError, listSome, quote, refuse, type Row, toText } from '@floor/core';
import { type FileTable, type InputFile, readTable } from '@floor/io';
import { pathIn } from '../environment.js';
import { type Config, listOf } from './card.js';
import { checkSettings, columnNamesOf, filtered } from './settings.js';
import { subjectOf } from './split-names.js';
import type { SplitFile } from './split.js';

/** One file of a split. */
interface Part {
  /** Its path in its folder, and its rows as they were read from it. */
  path: string;
  table: FileTable;
  /** The position in the split of its first row. */
  start: number;
  /** The positions in the file of the split's rows, which are all unless the card filters them. */
  positions: number[];
  /** The names that its columns were given, if it has no header. */
  names: string[] | undefined;
}

/** The rows of a file, or of all the files of a split. */
export interface SplitTable extends FileTable {
  parts: Part[];
}

export interface SplitReading {
  header?: boolean | undefined;
  /** False to read the columns of pictures and sounds too. */
  skipMedia?: boolean;
}

const LETTERS = Array.from('ABCDEFGHIJ');
const SUBJECT = 'subject';

/** The columns of a file in MMLU's layout: no header, and in each row a question, its options and a letter. */
function questionColumns({ format, columns, rows }: FileTable): string[] | undefined {
  const letters = LETTERS.slice(0, columns.length - 2);
  const isAnswered = (row: Row): boolean => letters.includes(String(row[columns.at(-1)!]).trim());
  const fits = format.endsWith('sv') && columns.length === letters.length + 2 && letters.length > 1;
  return fits && isAnswered(rows[0] ?? {}) && 2 * rows.filter(isAnswered).length > rows.length
    ? ['question', ...letters, 'answer']
    : undefined;
}

async function readPart(file: InputFile, options: SplitReading, config?: Config) {
  const { header, skipMedia = true } = options;
  const how = { skipMedia, rootKey: toText(config?.field) };
  const given = columnNamesOf(config);
  if (given) return { table: await readTable(file, { ...how, header: false }), names: given };
  const table = await readTable(file, { ...how, header });
  const byNumber = Object.entries(options).some(
    ([key, value]) => key.endsWith('Key') && /^\d+\b/.test(String(value)),
  );
  if (byNumber) return { table, names: undefined };
  if (header === false) return { table, names: questionColumns(table) };
  // A header of its own would not end in an option's letter, unless it is that of the options' columns.
  if (!/^[A-J](?: \(\d+\))?$/.test(table.columns.at(-1) ?? '') || findColumn(table, 'answer', 'label'))
    return { table, names: undefined };
  const bare = await readTable(file, { ...how, header: false });
  const names = questionColumns(bare);
  return names ? { table: bare, names } : { table, names };
}

const columnsOf = ({ table, names }: Part): readonly string[] => names ?? table.columns;

function checkAlike([first, ...others]: readonly Part[]): void {
  const within = (a: Part, b: Part): boolean => columnsOf(a).every((column) => columnsOf(b).includes(column));
  for (const part of others) {
    const isOther = part.table.rows.length > 0 && !within(part, first!) && !within(first!, part);
    if (!isOther && JSON.stringify(part.table.classNames) === JSON.stringify(first!.table.classNames))
      continue;
    const cause = isOther ? `Its columns, ${listSome(columnsOf(part).map(quote))},` : 'Its class names';
    const message = `${cause} are not those of ${first!.table.file}, so they are not one split. Give the folder or the file of one data set.`;
    refuse('mixed_parts', message, { file: part.table.file });
  }
}

/** The rows of a file, or of a split that `openDataset` gave. Files of several subjects gain the column `subject`. */
export async function readSplit(file: SplitFile, options: SplitReading = {}): Promise<SplitTable> {
  const { folder } = file;
  const config = folder?.config;
  const parts: Part[] = [];
  let start = 0;
  for (const { name: path, bytes } of folder?.parts ?? [file]) {
    const read = await readPart({ name: folder ? pathIn(file.name, path) : path, bytes }, options, config);
    checkSettings(config, read.table);
    const positions = config?.filters ? filtered(config, read.table) : [...read.table.rows.keys()];
    parts.push({ ...read, path, start, positions });
    start += positions.length;
  }
  checkAlike(parts);

  const first = parts[0]!;
  const classNames = first.table.classNames ?? folder?.classNames;
  const all = [...(folder?.warnings ?? []), ...parts.flatMap(({ table }) => table.warnings)];
  // Every shard has the same pictures.
  const firstMedia = all.find(({ code }) => code === 'media_skipped');
  const warnings = all.filter((warning) => warning.code !== firstMedia?.code || warning === firstMedia);
  const whole = { ...first.table, parts, warnings, ...(classNames && { classNames }) };
  if (parts.length === 1 && !first.names && !config?.filters && !config?.columns) return whole;

  const chosen = config?.columns ? listOf(config.columns).map(String) : undefined;
  const columns = chosen ?? [...new Set(parts.flatMap(columnsOf))];
  const subjects = parts.map(({ path }) => subjectOf(path, folder?.name ?? ''));
  const hasSubjects = new Set(subjects).size > 1 && !findColumn({ ...whole, columns }, SUBJECT);
  const rows = parts.flatMap(({ table, names, positions }, index) =>
    positions.map((position) => {
      const row = table.rows[position]!;
      const cells =
        names?.map((name, at) => [name, row[table.columns[at]!]]) ?? chosen?.map((name) => [name, row[name]]);
      const named = cells ? (Object.fromEntries(cells) as Row) : row;
      return hasSubjects ? { ...named, [SUBJECT]: subjects[index] } : named;
    }),
  );
  const name = parts.length > 1 ? file.name : whole.file;
  return { ...whole, file: name, columns: hasSubjects ? [...columns, SUBJECT] : columns, rows };
}

/** An error about rows of a split, with each fault placed in the file that holds its row. */
export function placedInParts(error: unknown, { file, parts }: SplitTable): unknown {
  const isWholeFile = parts.length === 1 && parts[0]!.positions.length === parts[0]!.table.rows.length;
  if (!(error instanceof InputError) || isWholeFile) return error;
  const faults = error.faults.map((fault) => {
    const part = fault.file === file && parts.findLast(({ start }) => start < (fault.row ?? 0));
    return part
      ? { ...fault, file: part.table.file, row: part.positions[fault.row! - part.start - 1]! + 1 }
      : fault;
  });
  return new InputError(faults, error.total);
}
