import { isFitted, type Probe, PROBES, type TextRow } from '@floor/probes';
import { type WorkerPool } from '@floor/probes/engine';
import type { Benchmark } from '../benchmark/benchmark.js';
import type { AuditOptions } from '../options.js';
import { PUBLISHED_SEED } from '../sample.js';
import { type Units } from './units.js';
import { type LearningData, type LearningSources, learningDataOf } from '../learning/learning-data.js';
import { isEnglish, rowStartsOf } from './texts.js';

/** What a reader is shown: the options, one text field, or all fields together. */
export interface View {
  /** Only where there are several text fields. */
  field: string | undefined;
  rows: TextRow[];
  readings: { probe: Probe; scores: Float64Array }[];
  notApplicable: { name: string; field?: string; reason: string }[];
}

/** A benchmark with its texts read and its units found, ready for tests on any of its rows. */
export interface PreparedBenchmark {
  workers: WorkerPool;
  benchmark: Benchmark;
  seed: number;
  nPerm: number | undefined;
  /** Each field alone, and last what the reader sees in all. */
  views: View[];
  data: LearningData;
  units: Units;
  /** For options, where each row's items start. */
  rowStarts: Uint32Array | undefined;
}

/** The name of the view of all text fields together. */
const ALL_FIELDS = '_all';

function textsByView({ shape, fields, rows }: Benchmark): Pick<View, 'field' | 'rows'>[] {
  if (shape !== 'labelled')
    return [{ field: undefined, rows: rows.map(({ texts, question }) => ({ texts, question })) }];
  const together = rows.map(({ texts }) => ({ texts: [texts.join('\n')] }));
  if (fields.length === 1) return [{ field: undefined, rows: together }];
  const alone = fields.map((field, index) => ({
    field,
    rows: rows.map(({ texts }) => ({ texts: [texts[index]!] })),
  }));
  return [...alone, { field: ALL_FIELDS, rows: together }];
}

async function readView(
  workers: WorkerPool,
  { shape }: Benchmark,
  view: Pick<View, 'field' | 'rows'>,
  shuffled: boolean,
): Promise<View> {
  const { field, rows } = view;
  const has = {
    options: shape !== 'labelled',
    order: shape === 'choice',
    question: rows.some(({ question }) => question !== undefined),
    english: true,
  };
  const places = rows.reduce((most, { texts }) => Math.max(most, texts.length), 0);
  const english = isEnglish(rows);
  const reasonAgainst = ({ needs = [] }: Probe): string | undefined => {
    if (needs.includes('english') && !english) return 'its English word list does not fit these texts';
    return needs.includes('order') && shuffled ? 'the harness shuffles the options' : undefined;
  };

  const fitting = PROBES.filter((probe) => !isFitted(probe)).filter(
    ({ needs = [], place = 0 }) => needs.every((need) => has[need]) && place < places,
  );
  const notApplicable = fitting.flatMap((probe) => {
    const reason = reasonAgainst(probe);
    return reason ? [{ name: probe.name, ...(field !== undefined && { field }), reason }] : [];
  });
  const probes = fitting.filter((probe) => !reasonAgainst(probe));
  const columns = await workers.run(
    'scoreItems',
    probes.map(({ name }) => name),
    rows,
    'unicode',
  );
  return {
    field,
    rows,
    readings: probes.map((probe, at) => ({ probe, scores: columns[at]! })),
    notApplicable,
  };
}

/** Scores the texts by the fixed probes on the workers, and meanwhile builds what the learners read. */
export async function prepareBenchmark(
  workers: WorkerPool,
  benchmark: Benchmark,
  sources: LearningSources,
  { shuffled = false, seed = PUBLISHED_SEED, nPerm }: AuditOptions,
): Promise<PreparedBenchmark> {
  workers.report('Reading the texts', 0, 1);
  const [views, data] = await Promise.all([
    Promise.all(textsByView(benchmark).map((view) => readView(workers, benchmark, view, shuffled))),
    workers.meanwhile(() => learningDataOf(workers, benchmark, sources, shuffled)),
  ]);
  const rowStarts = benchmark.shape === 'labelled' ? undefined : rowStartsOf(benchmark.rows);
  return { workers, benchmark, seed, nPerm, views, data, units: data.units, rowStarts };
}

/** The classes that are each tested against the rest. Two classes need one test, and so does a right option. */
export function testedClasses({ classes }: Benchmark): number[] {
  return classes.length > 2 ? [...classes.keys()] : [1];
}
