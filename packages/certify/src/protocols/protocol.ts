import type { Warning } from '@floor/core';
import type { WorkerPool } from '@floor/probes/engine';
import type { Benchmark } from '../benchmark/benchmark.js';
import type { Certification } from '../certificate/schema.js';
import type { LearningSources } from '../learning/learning-data.js';
import type { CertifyOptions } from '../options.js';

export interface MinimumSize {
  rows: number;
  /** The rows that each class must keep; 0 if the protocol sets none. */
  perClass: number;
}

export type Round = Certification['rounds'][number];

export interface KeptRows {
  /** Indices into the benchmark's rows. */
  kept: number[];
  rounds: Round[];
  stoppedAtFloor: boolean;
}

export interface ProtocolInput extends LearningSources {
  benchmark: Benchmark;
  options: CertifyOptions;
  /** The rows to certify as they are, by index. Without them the protocol selects its own. */
  given: number[] | undefined;
}

/** What a protocol found. The status follows from it by one rule for all protocols. */
export interface Findings extends KeptRows {
  floor: MinimumSize;
  sourceBelowFloor: boolean;
  keptBelowFloor: boolean;
  gates: Record<string, boolean>;
  evidence: Pick<Certification, 'tests' | 'heldOut' | 'heldOutSource' | 'negation' | 'negationSource'> &
    Partial<Omit<Certification, 'status' | 'reasons' | 'gates' | 'split'>>;
  /** Each row's weight, from a protocol that has propensities. */
  weights?: Float64Array;
  warnings: Warning[];
}

/** A way to select rows and to gate them. A change to its results takes a new revision. */
export interface Protocol {
  name: NonNullable<CertifyOptions['protocol']>;
  revision: string;
  /** The options that it takes beyond those that every protocol does. */
  takes: readonly string[];
  run: (workers: WorkerPool, input: ProtocolInput) => Promise<Findings>;
}
