import { rowStartsOf } from '@floor/probes/learners';
import { distinct, groupBy } from '@floor/core';
import { isFitted, type Probe, PROBES, type TextRow } from '@floor/probes';
import type { WorkerPool } from '@floor/probes/engine';
import type { Benchmark, Shape } from '../benchmark/benchmark.js';
import { isEnglish } from '../benchmark/cells.js';
import { type LearningData, learningDataOf, type LearningSources } from '../learning/learning-data.js';
import type { AuditOptions } from '../options.js';
import { PUBLISHED_SEED } from '../sample.js';
import { type Subsets, subsetsOf } from './subsets.js';
import type { Units } from './units.js';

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
  subsets: Subsets | undefined;
  units: Units;
  /** For options, where each row's items start. */
  rowStarts: Uint32Array | undefined;
}

interface ViewTexts extends Pick<View, 'field' | 'rows'> {
  /** Of all fields together: each row's last field, with the others as its question. */
  related?: TextRow[];
}

/** The name of the view of all text fields together. */
const ALL_FIELDS = '_all';

function textsByView({ shape, fields, rows }: Benchmark): ViewTexts[] {
  if (shape !== 'labelled')
    return [{ field: undefined, rows: rows.map(({ texts, question }) => ({ texts, question })) }];
  const together = rows.map(({ texts }) => ({ texts: [texts.join('\n')] }));
  if (fields.length === 1) return [{ field: undefined, rows: together }];
  const alone = fields.map((field, at) => ({
    field,
    rows: rows.map(({ texts }) => ({ texts: [texts[at]!] })),
  }));
  const related = rows.map(({ texts }) => ({
    texts: texts.slice(-1),
    question: texts.slice(0, -1).join('\n'),
  }));
  return [...alone, { field: ALL_FIELDS, rows: together, related }];
}

async function readView(
  workers: WorkerPool,
  shape: Shape,
  view: ViewTexts,
  shuffled: boolean,
): Promise<View> {
  const { field, rows, related } = view;
  const has = {
    options: shape !== 'labelled',
    order: shape === 'choice',
    fields: related !== undefined,
    question: (related ?? rows).some(({ question }) => question !== undefined),
    english: true,
  };
  const places = rows.reduce((most, { texts }) => Math.max(most, texts.length), 0);
  const english = isEnglish(rows);
  const reasonAgainst = ({ needs = [] }: Probe): string | undefined => {
    if (needs.includes('english') && !english) return 'its English word list does not fit these texts';
    return needs.includes('order') && shuffled ? 'the harness shuffles the options' : undefined;
  };

  const fits = ({ needs = [], place = 0 }: Probe): boolean =>
    needs.every((need) => has[need]) && place < places;
  const fitting = PROBES.filter((probe) => !isFitted(probe) && fits(probe));
  const notApplicable = fitting.flatMap((probe) => {
    const reason = reasonAgainst(probe);
    return reason ? [{ name: probe.name, field, reason }] : [];
  });
  const probes = fitting.filter((probe) => !reasonAgainst(probe));
  const byTexts = groupBy(probes, ({ needs }) => (related && needs?.includes('question') ? related : rows));
  const parts = [...byTexts].map(async ([texts, own]) => {
    const columns = await workers.run('scoreItems', distinct(own, 'name'), texts, 'unicode');
    return own.map((probe, at) => ({ probe, scores: columns[at]! }));
  });
  return { field, rows, readings: (await Promise.all(parts)).flat(), notApplicable };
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
    Promise.all(textsByView(benchmark).map((view) => readView(workers, benchmark.shape, view, shuffled))),
    workers.meanwhile(() => learningDataOf(workers, benchmark, sources, shuffled)),
  ]);
  const rowStarts = benchmark.shape === 'labelled' ? undefined : rowStartsOf(benchmark.rows);
  const subsets = subsetsOf(benchmark);
  return { workers, benchmark, seed, nPerm, views, data, subsets, units: data.units, rowStarts };
}

/** The classes that are each tested against the rest. Two classes need one test, and so does a right option. */
export const testedClasses = ({ classes }: Benchmark): number[] =>
  classes.length > 2 ? [...classes.keys()] : [1];
