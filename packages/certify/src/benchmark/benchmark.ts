import type { Warning } from '@floor/core';
import type { Mapping } from './mapping.js';

/** Labelled texts, right/wrong pairs, or multiple choice. */
export type Shape = 'labelled' | 'paired' | 'choice';

/** One row of a benchmark, whatever its shape. */
export interface BenchmarkRow {
  /** The row's place in its table, from 0. */
  position: number;
  /** What joins the row to a run log: the file's own id, or else the position. */
  id: string;
  /** Labelled: one text per field. Paired: the right text, then the wrong one. Choice: the options. */
  texts: readonly string[];
  /** Labelled: an index into the classes. Otherwise the index of the right option. */
  answer: number;
  /** With its passage, if it has one, before it. */
  question?: string;
  /** Where every row has the same options, and so is read as a labelled question: those options, as the file has them. */
  asChoice?: { texts: readonly string[]; answer: number };
  stratum?: string;
  group?: string;
}

/** A table read as a benchmark. */
export interface Benchmark {
  file: string;
  shape: Shape;
  /** How the table was read, with nothing left to recognise: reading it again by this gives the same rows. */
  mapping: Mapping;
  /** The mapping in words, such as `["answer", "answer, as numbers from 0"]`. */
  described: [role: string, reading: string][];
  /** The names of a labelled set's text fields. */
  fields: string[];
  /** A labelled set's classes. Of two, the second is the positive one. */
  classes: string[];
  rows: readonly BenchmarkRow[];
  /** Where no `idKey` was given, the file's own ids by position, if it has any. */
  ownIds?: { column: string; values: readonly string[] };
  /** A labelled set's text columns were recognised, and not named. */
  textsGuessed?: boolean;
  /** The file gives the options no order, so their places tell nothing. */
  unordered?: boolean;
  /** The columns that play no role, with each one's value as text in every row of `rows`. */
  otherColumns: { name: string; values: readonly string[] }[];
  /** The rows that `dropInvalid` left out. */
  dropped: { position: number; reason: string }[];
  warnings: Warning[];
}
