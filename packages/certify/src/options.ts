import { type Embed, type GivenOptions, option, type Records, type Table } from '@floor/core';
import type { Benchmark } from './benchmark/benchmark.js';

/** The options of `audit`. A certificate's replay line lists them in this order. @internal */
export const auditOptions = {
  nPerm: option.integer('draws of the permutation tests; too few are raised', {
    min: 1,
    max: 100_000,
    value: 'draws',
  }),
  seed: option.seed(),
  sample: option.integer('use about this many rows, drawn at random', { min: 2 }),
  shuffled: option.switch('the harness shuffles options, so skip the position probes'),
};

/** The options of `certify`. @internal */
export const certifyOptions = {
  ...auditOptions,
  protocol: option.choice(['propensity', 'v1', 'v1.1'], 'the method (default: propensity)'),
  filter: option.switch('certify the rows as they are given', { onByDefault: true }),
  balance: option.choice(['negation'], 'v1, pairs: drop rows at random until this cue is even', {
    value: 'cue',
  }),
  tolerance: option.number('the A* up to which a held-out reader passes (default: 0.55)', {
    min: 0.5,
    max: 1,
  }),
};

/** How an audit draws and samples. */
export type AuditOptions = GivenOptions<typeof auditOptions>;
/** The protocol to follow, and its settings. */
export type CertifyOptions = GivenOptions<typeof certifyOptions>;

/** A benchmark that has been read, or the records or table to read it from. */
export type BenchmarkInput = Benchmark | Records;
/** A training split, or its files one by one. Records are read as the tested ones were. */
export type TrainingInput = BenchmarkInput | readonly Benchmark[];

/** A line of a run log. */
export interface TaskScore {
  task_id: string | number;
  solver: string;
  score: number | null;
  error?: string;
}

/** What an audit, a certification or a repair may learn from, beside the benchmark. */
export interface LearningInputs {
  /** The training split. */
  train?: TrainingInput | undefined;
  /** Adds readers on pretrained vectors. A replay needs the very same vectors. */
  embed?: Embed | undefined;
  /** Readers of your own, which join the mix. Each is a table of scores by row or by option. */
  readers?: readonly Table[] | undefined;
}

/** What a certification may be given beside the benchmark. */
export interface ExtraInputs extends LearningInputs {
  /** Rows of the benchmark to certify as they are. The minimum size is still measured on the whole. */
  subset?: Benchmark | undefined;
  /** The same by their positions. */
  positions?: readonly number[] | undefined;
  /** Models' scores by row id, to compare their ranking on the source and on the kept rows. */
  scores?: readonly TaskScore[] | undefined;
}
