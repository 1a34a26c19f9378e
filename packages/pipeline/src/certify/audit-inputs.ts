import type { AuditOptions } from '@floor/certify';
import type { InputFile } from '@floor/io';
import type { SplitFile } from '../dataset/index.js';
import type { EmbeddingOptions } from '../vectors/options.js';
import type { Vectors } from '../vectors/vectors.js';
import type { ReadingOptions } from './load-benchmark.js';

export interface AuditFiles {
  source: SplitFile;
  labels?: InputFile | undefined;
  /** An earlier version, read with the same options and labels file. */
  against?: InputFile | undefined;
  train?: readonly SplitFile[] | undefined;
  vectors?: Vectors | undefined;
  readerScores?: readonly InputFile[] | undefined;
}

export interface RunAuditOptions extends ReadingOptions, AuditOptions, EmbeddingOptions {
  /** Whether a folder's training split was declined, which the command that comes next must say too. */
  noTrain?: boolean | undefined;
  /** The name for a run log of the blind reader's scores. */
  emitFloor?: string;
  /** The name for a CSV file of every cue's rows. */
  emitCues?: string;
  /** The name for a CSV file of the weights that take the blind reader's cue away. */
  emitWeights?: string;
  /** The name for the rows and their folds, for a reader of the user's own. */
  emitRows?: string;
}
