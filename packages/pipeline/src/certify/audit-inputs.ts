import type { AuditOptions } from '@floor/certify';
import { type CheckedOptions, option } from '@floor/core';
import type { InputFile } from '@floor/io';
import type { DatasetOptions } from '../dataset/options.js';
import type { EmbeddingOptions } from '../vectors/options.js';
import type { CertifyFiles } from './certify-inputs.js';
import type { ReadingOptions } from './load-benchmark.js';

export interface AuditFiles extends Pick<
  CertifyFiles,
  'source' | 'labels' | 'train' | 'vectors' | 'readerScores'
> {
  /** An earlier version, read with the same options and labels file. */
  against?: InputFile;
}

/** What an audit can write beside its report. */
export const emitOptions = {
  emitFloor: option.output("write the blind reader's scores as a run log for floor lift"),
  emitWeights: option.output('write the weights that take the cues away, for floor lift'),
  emitCues: option.output('write every row of every cue, as CSV'),
  emitRows: option.output('write the rows and their folds, for a reader of your own'),
};

export type RunAuditOptions = ReadingOptions &
  AuditOptions &
  EmbeddingOptions &
  DatasetOptions &
  CheckedOptions<typeof emitOptions>;
