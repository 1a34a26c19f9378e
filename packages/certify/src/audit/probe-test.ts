import { aStar } from '@floor/probes';
import {
  drawStatistics,
  evaluate,
  isOfClass,
  rankingForm,
  type Observation,
  observe,
  scorerOf,
  type TestCell,
} from '@floor/probes/engine';
import { variance, westfallYoung } from '@floor/stats';
import { type CellResult, checkTestSize, drawsNeeded, type Family, familyOf, toAStars } from '../evidence.js';
import { widen } from '../learning/cross-fit-null.js';
import type { Columns } from '../learning/readers.js';
import type { PreparedBenchmark } from './prepared-benchmark.js';
import { nullOf, type AnalysisSet } from './analysis-set.js';

const DEFAULT_DRAWS = 1000;
const FEWEST_DRAWS = 200;
/** Each class costs a refit in every draw, so many classes share this many refits. */
const MOST_REFITS = 5000;
/** A* reads a labelling and its mirror image alike, so 0.05 takes more than twice 20 arrangements. */
export const LOG_FEWEST_ARRANGEMENTS = 3.7;

/** The audit's probes on one analysis set, as one family. */
export interface ProbeTest {
  family: Family;
  cells: (TestCell & { result: CellResult; nullDeviation: number })[];
  /** By class tested, then by reading, with the views end to end. */
  scores: Observation['scores'];
  /** False if the null has too few arrangements for any result to reach 0.05. */
  canReject: boolean;
}

/** The draws for a family. Ties in the adjustment are broken, so that they need not grow with its size. */
function drawsFor({ nPerm }: PreparedBenchmark, cells: number, classes: number): number {
  const usual = Math.max(FEWEST_DRAWS, Math.min(DEFAULT_DRAWS, Math.floor(MOST_REFITS / classes)));
  return nPerm === undefined
    ? usual
    : Math.max(nPerm, Math.min(usual, Math.max(FEWEST_DRAWS, drawsNeeded(cells))));
}

/** Adjusted p-values for rankings, two-sided. The draws become values of A*. */
export function adjustRankings(
  observed: readonly number[],
  draws: readonly Float64Array[],
): { adjP: number; nullDeviation: number }[] {
  const deviations = draws.map((values) =>
    Math.sqrt(variance(values.filter((value) => !Number.isNaN(value))) ?? 0),
  );
  const tests = observed.map((value, i) => ({ observed: aStar(value), draws: toAStars(draws[i]!) }));
  return westfallYoung(tests, { tolerance: 1e-12, breakTies: true }).map(({ adjusted }, i) => ({
    adjP: adjusted,
    nullDeviation: deviations[i]!,
  }));
}

/** Tests every probe on every view, for every class, pooled and within each stratum, and any trained readers, pooled. */
export async function probeTest(
  prepared: PreparedBenchmark,
  analysed: AnalysisSet,
  stage: string,
  trained: readonly (Columns & { isCrossFitted?: boolean })[] = [],
): Promise<ProbeTest> {
  const { workers, views, benchmark, seed } = prepared;
  const { design, strata } = analysed;
  const readings = views.flatMap(({ field, readings: own }) => own.map((reading) => ({ field, reading })));
  const scorers = readings.map(({ reading }) => scorerOf(reading, design.items));
  const observation = await observe(workers, design, scorers);
  // A refit that is flat on the real labels stays in: leaving it out would choose the family by looking at them.
  const cells = observation.cells.filter(
    ({ scorable, scorer, value }) => scorable || ('matrix' in scorers[scorer]! && !Number.isNaN(value)),
  );

  const sources = readings.map(({ field, reading }) => ({ field, name: reading.probe.name }));
  const crossFitted = new Set<number>();
  for (const { name, columns, isCrossFitted } of trained) {
    columns.forEach((scores, tested) => {
      const labels = isOfClass(design.labels, design.classes[tested]!);
      const value = evaluate(rankingForm(scores, design.subsets[0]!, design), labels);
      if (Number.isNaN(value)) return;
      if (isCrossFitted) crossFitted.add(scorers.length);
      cells.push({ scorer: scorers.push({ scores }) - 1, subset: 0, tested, value, scorable: true });
      sources.push({ field: undefined, name });
    });
  }
  cells.sort((a, b) => a.tested - b.tested);

  const count = drawsFor(prepared, cells.length, design.classes.length);
  checkTestSize(cells.length, count);
  const { draw, logArrangements } = nullOf(prepared, analysed, 'seen');
  const drawn = await drawStatistics(
    workers,
    { design, scorers, cells, skipFlat: false },
    { draw, count, stage },
  );
  for (const [i, { scorer }] of cells.entries()) if (crossFitted.has(scorer)) widen(drawn[i]!);
  // A cross-fitted reader that is below chance shows twin rows in different folds, and no leak.
  const adjusted = adjustRankings(
    cells.map(({ scorer, value }) => (crossFitted.has(scorer) ? Math.max(0.5, value) : value)),
    drawn,
  );

  const results = cells.map(({ scorer, subset, tested, value }, i): CellResult => {
    const { field, name } = sources[scorer]!;
    return {
      name,
      auroc: value,
      adjP: adjusted[i]!.adjP,
      n: design.subsets[subset]!.length,
      ...(field !== undefined && { field }),
      ...(subset > 0 && { stratum: strata[subset - 1]! }),
      ...(design.classes.length > 1 && { class: benchmark.classes[tested]! }),
      draws: drawn[i]!,
    };
  });
  return {
    family: familyOf(results, { draws: count, seed }),
    cells: results.map((result, i) => ({ ...cells[i]!, result, nullDeviation: adjusted[i]!.nullDeviation })),
    scores: observation.scores,
    canReject: logArrangements > LOG_FEWEST_ARRANGEMENTS,
  };
}
