import type { Row, Table, Warning } from '@floor/core';
import type { AuditResult } from '../audit/result.js';
import type { FixName } from './options.js';
import type { Worksheet } from './worksheet/sheet.js';

/** How a benchmark stands in its audit. */
export type Standing = Pick<AuditResult, 'verdict' | 'blind' | 'n' | 'worst'>;

/** Some rows of the source, by their ids. */
export interface RowList {
  rows: number;
  ids: string[];
}

/** What a repair did and what is left; `floor repair --json` prints it. */
export interface RepairResult extends Pick<
  AuditResult,
  'file' | 'level' | 'shape' | 'described' | 'embeddings'
> {
  format: 'floor-repair/1';
  /** The column that the ids come from. If it is null, they are positions in the source, from 0. */
  idColumn: string | null;
  /** 1, and one more for each worksheet that changed a row. */
  round: number;
  before: Standing;
  after: Standing;
  /** Each fix that applies to the benchmark and was not skipped, with the rows that it changed or dropped. */
  fixes: (RowList & { name: FixName })[];
  /** The rows that worksheets changed, or null if none was given. */
  edits: RowList | null;
  /** The rows to which a person gave another key, with the text of the old and the new one, and those that were dropped. */
  rekeyed: { id: string; from: string; to: string }[];
  dropped: RowList;
  /** The rows of the new worksheet. */
  rowsToEdit: number;
  /** How many of them were chosen for each cue, most first. */
  reasons: { cue: string; rows: number }[];
  warnings: Warning[];
}

/** A repair's result, with the repaired rows and the worksheet. */
export interface Repair {
  result: RepairResult;
  /** The source's records, in their own layout. One that was not changed is the same object. */
  repaired: Table;
  /** The position in the source of each repaired record. */
  origins: readonly number[];
  /** With a labels file, the label or answer of each repaired record. */
  labels?: unknown[];
  /** Of each worksheet given, the lines that changed a row. With the source, they give the same repair again. */
  applied: Row[][];
  worksheet: Worksheet;
  /** What the worksheet's `check` cells call the repaired benchmark. */
  version: string;
  /** The same for each version that the rows went through, so whose edits they hold. */
  versions: string[];
}
