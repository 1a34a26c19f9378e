import { sumOf } from '@floor/core';
import { aStar } from '@floor/probes';
import { drawStatistics, evaluate, isOfClass, observe, pick, rankingForm } from '@floor/probes/engine';
import { variance, westfallYoung } from '@floor/stats';
import { classSizes } from '../benchmark/class-counts.js';
import { type CellResult, checkTestSize, toAStars } from '../evidence.js';
import { widen } from '../learning/cross-fit-null.js';
import type { Columns, Reader } from '../learning/readers.js';
import { type AnalysisSet, nullOf } from './analysis-set.js';
import type { PreparedBenchmark } from './prepared-benchmark.js';

/** The draws of a test: as many as score this many items in all, within limits. */
const DRAWS = { items: 2_000_000, fewest: 208, most: 1008 };
/** A* reads a labelling and its mirror image alike, so 0.05 takes more than twice 20 arrangements. */
const LOG_FEWEST_ARRANGEMENTS = 3.7;

export interface TestedReader extends Columns {
  reader: Reader;
  /** The rows of the analysis set that it answered, if not all. */
  rows: Uint32Array | undefined;
}

export interface FamilyTest {
  probes: CellResult[];
  readers: CellResult[];
  /** The cells of the readers that learned from the rows that they score. */
  crossFitted: Set<CellResult>;
  draws: number;
  /** The largest standard deviation of a null on all the rows. Dependent rows widen it. */
  nullDeviation: number;
  /** The independent rows that these are worth. It is what counts toward the minimum size. */
  effectiveRows: number;
  /** False if the null has too few arrangements for any result to reach 0.05. */
  canReject: boolean;
}

/** The standard deviation of a probe's null if the rows were independent. */
function independentDeviation({ benchmark }: PreparedBenchmark, { rows, design }: AnalysisSet): number {
  const smallest = Math.min(...classSizes(benchmark.classes, rows));
  return design.rowStarts
    ? Math.sqrt(sumOf(rows, ({ texts }) => (texts.length ** 2 - 1) / 12)) /
        (design.items.length - rows.length)
    : Math.sqrt((rows.length + 1) / (12 * smallest * (rows.length - smallest)));
}

/** Tests the fixed probes and some readers, pooled and within strata, in both directions, as one family. Nothing is refit. */
export async function familyTest(
  prepared: PreparedBenchmark,
  analysed: AnalysisSet,
  readers: readonly TestedReader[],
  stage: string,
): Promise<FamilyTest> {
  const { workers, views, benchmark, nPerm } = prepared;
  const { items, classes, subsets: strata } = analysed.design;
  type Scored = { name: string; field: string | undefined; scores: Float64Array; reader?: Reader };
  const sources: Scored[] = views.flatMap(({ field, readings }) =>
    readings.map(({ probe, scores }) => ({ field, name: probe.name, scores: pick(scores, items) })),
  );
  const cells = (await observe(workers, analysed.design, sources)).cells.filter(({ scorable }) => scorable);

  const design = { ...analysed.design, subsets: [...strata] };
  const labels = classes.map((tested) => isOfClass(design.labels, tested));
  for (const { reader, rows, columns } of readers) {
    const subsets = rows ? [design.subsets.push(rows) - 1] : [...strata.keys()];
    const { field } = views.at(reader.field ?? -1)!;
    columns.forEach((scores, tested) => {
      const scorer = sources.push({ name: reader.name, field, scores, reader }) - 1;
      for (const subset of subsets) {
        const value = evaluate(rankingForm(scores, design.subsets[subset]!, design), labels[tested]!);
        if (!Number.isNaN(value)) cells.push({ scorer, subset, tested, value, scorable: true });
      }
    });
  }
  cells.sort((a, b) => a.tested - b.tested);

  const usual = Math.min(DRAWS.most, Math.floor(DRAWS.items / (items.length * classes.length)));
  const count = Math.max(DRAWS.fewest, nPerm ?? usual);
  checkTestSize(cells.length, count);
  const { draw, logArrangements } = nullOf(prepared, analysed, 'family');
  const plan = { design, scorers: sources.map(({ scores }) => ({ scores })), cells, skipFlat: false };
  const drawn = await drawStatistics(workers, plan, { draw, count, stage });

  const independent = independentDeviation(prepared, analysed);
  let nullDeviation = independent;
  const tests = cells.map(({ scorer, subset, value }, i) => {
    const real = subset === 0 ? drawn[i]!.filter((each) => !Number.isNaN(each)) : [];
    nullDeviation = Math.max(nullDeviation, Math.sqrt(variance(real) ?? 0));
    if (sources[scorer]!.reader?.isCrossFitted) widen(drawn[i]!);
    return { observed: aStar(value), draws: toAStars(drawn[i]!) };
  });
  const designEffect = (nullDeviation / independent) ** 2;
  const result: FamilyTest = {
    probes: [],
    readers: [],
    crossFitted: new Set(),
    draws: count,
    nullDeviation,
    effectiveRows: Math.max(analysed.units.length, Math.floor(analysed.rows.length / designEffect) || 0),
    canReject: logArrangements > LOG_FEWEST_ARRANGEMENTS,
  };
  westfallYoung(tests, { tolerance: 1e-12, breakTies: true }).forEach(({ adjusted }, i) => {
    const { scorer, subset, tested, value } = cells[i]!;
    const { name, field, reader } = sources[scorer]!;
    const cell: CellResult = {
      name,
      auroc: value,
      adjP: adjusted,
      n: design.subsets[subset]!.length,
      field,
      stratum: analysed.strata[subset - 1],
      class: classes.length > 1 ? benchmark.classes[tested] : undefined,
      draws: drawn[i]!,
    };
    (reader ? result.readers : result.probes).push(cell);
    if (reader?.isCrossFitted) result.crossFitted.add(cell);
  });
  return result;
}
