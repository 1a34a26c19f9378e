import { Passage, type Probe, PROBES, readsAsEnglish, type TextRow } from '@floor/probes';
import { type ProbeReading, readTexts, type WorkerPool } from '@floor/probes/engine';
import type { Benchmark } from '../benchmark/benchmark.js';
import type { AuditOptions } from '../options.js';
import { PUBLISHED_SEED } from '../sample.js';
import { findUnitsOn, type Units } from './units.js';

/** What a reader is shown: the options, one text field, or all fields together. */
export interface View {
  /** Only where there are several text fields. */
  field: string | undefined;
  rows: TextRow[];
  readings: ProbeReading[];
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
  units: Units;
  /** For options, where each row's items start. */
  rowStarts: Uint32Array | undefined;
}

interface PrepareOptions extends AuditOptions {
  /** All of them, unless a protocol has fixed its own. */
  probes?: readonly Probe[];
}

/** The name of the view of all text fields together. */
const ALL_FIELDS = '_all';
const LANGUAGE_SAMPLE = 2000;

export function rowStartsOf(rows: readonly TextRow[]): Uint32Array {
  const starts = new Uint32Array(rows.length + 1);
  rows.forEach(({ texts }, row) => (starts[row + 1] = starts[row]! + texts.length));
  return starts;
}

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

export function isEnglish(rows: readonly TextRow[]): boolean {
  const step = Math.ceil(rows.length / LANGUAGE_SAMPLE);
  const some = rows.filter((_, row) => row % step === 0);
  return readsAsEnglish(
    some.flatMap(({ texts, question = '' }) => [...texts, question].map((text) => new Passage(text))),
  );
}

async function readView(
  workers: WorkerPool,
  { shape }: Benchmark,
  view: Pick<View, 'field' | 'rows'>,
  { shuffled = false, probes = PROBES }: PrepareOptions,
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

  const fitting = probes.filter(
    ({ needs = [], place = 0 }) => needs.every((need) => has[need]) && place < places,
  );
  const notApplicable = fitting.flatMap((probe) => {
    const reason = reasonAgainst(probe);
    return reason ? [{ name: probe.name, ...(field !== undefined && { field }), reason }] : [];
  });
  const readings = await readTexts(
    workers,
    fitting.filter((probe) => !reasonAgainst(probe)),
    rows,
    'unicode',
  );
  return { field, rows, readings, notApplicable };
}

export async function prepareBenchmark(
  workers: WorkerPool,
  benchmark: Benchmark,
  options: PrepareOptions,
): Promise<PreparedBenchmark> {
  const readViews = async (): Promise<View[]> => {
    const views: View[] = [];
    for (const view of textsByView(benchmark)) views.push(await readView(workers, benchmark, view, options));
    return views;
  };
  const [views, units] = await Promise.all([
    readViews(),
    workers.meanwhile(() => findUnitsOn(workers, benchmark)),
  ]);
  return {
    workers,
    benchmark,
    seed: options.seed ?? PUBLISHED_SEED,
    nPerm: options.nPerm,
    views,
    units,
    rowStarts: benchmark.shape === 'labelled' ? undefined : rowStartsOf(benchmark.rows),
  };
}

/** The classes that are each tested against the rest. Two classes need one test, and so does a right option. */
export function testedClasses({ classes }: Benchmark): number[] {
  return classes.length > 2 ? [...classes.keys()] : [1];
}
