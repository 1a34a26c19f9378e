import type { Row, Table, Warning } from '@floor/core';

/** A file's name and bytes, from a disk, stdin or a drop on a page. */
export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

/** What a file's content turned out to be. `csv` stands for every separator but the tab. */
export type Format = 'csv' | 'tsv' | 'json' | 'jsonl' | 'parquet' | 'xlsx' | 'arrow';

/** The records of a file, and what a user should know about how they were read. */
export interface FileTable extends Table {
  readonly format: Format;
  readonly warnings: readonly Warning[];
  /** With `everySheet`, a workbook's sheets by name, if it has several. */
  readonly sheets?: ReadonlyMap<string, FileTable>;
}

/** How to read a table. */
export interface ReadOptions {
  /** False if the first row of a CSV, TSV or xlsx file is data. The columns are then "1", "2", … */
  header?: boolean;
  /** Leave out the columns of a Parquet or Arrow file that hold pictures, sounds or other bytes, whatever their size. */
  skipMedia?: boolean;
  /** Read all the sheets of a workbook into `sheets`, and not only the first. */
  everySheet?: boolean;
  /** The key under which a JSON object has its rows, if it is not to be found. */
  rootKey?: string | undefined;
}

/** How to read text. */
export interface TextOptions {
  /** Hears of an encoding that had to be guessed. */
  onWarning?: (warning: Warning) => void;
}

/** By position, the cells that change. */
export type Edits = ReadonlyMap<number, Row>;

/** A column's cells at these positions, from the edits or else from the file. */
export function cellsAt(
  column: string,
  positions: readonly number[],
  edits: Edits,
  read: (position: number) => unknown,
): unknown[] {
  return positions.map((position) => {
    const changes = edits.get(position);
    return changes && Object.hasOwn(changes, column) ? changes[column] : read(position);
  });
}

/** How to write a table's rows as its file had them, where their values alone do not tell. */
export interface Original {
  /** The text of a file in the same format that holds only these rows. */
  rewrite?(positions: readonly number[], edits?: Edits): string;
  /** The same for a binary format. */
  pack?(positions: readonly number[], edits: Edits): Promise<Uint8Array>;
  /** These rows as Python holds them: keys in source order, and floats apart from integers. */
  verbatim?(positions: readonly number[]): unknown[];
}

/** What each format's reader gives. */
export interface ParsedTable {
  format: Format;
  columns: string[];
  rows: Row[];
  warnings: Warning[];
  classNames?: Table['classNames'];
  original?: Original;
  sheets?: FileTable['sheets'];
}

/** Keyed by a table's rows, so that a table with other rows is never written from the wrong text. */
export const originals: WeakMap<readonly Row[], Original> = new WeakMap();
