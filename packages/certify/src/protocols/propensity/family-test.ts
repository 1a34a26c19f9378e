import {
  drawStatistics,
  evaluate,
  isOfClass,
  observe,
  pick,
  rankingForm,
  type Scorer,
  type TestCell,
} from '@floor/probes/engine';
import { westfallYoung } from '@floor/stats';
import { adjustRankings, LOG_FEWEST_ARRANGEMENTS } from '../../audit/probe-test.js';
import type { PreparedBenchmark } from '../../audit/prepared-benchmark.js';
import { nullOf, type AnalysisSet } from '../../audit/analysis-set.js';
import { type CellResult, checkTestSize } from '../../evidence.js';
import type { Columns } from '../../learning/readers.js';
import { widen } from '../../learning/cross-fit-null.js';
import { type NegationCue, negationInPairs } from '../negation.js';
import { SETTINGS } from './settings.js';

export interface TestedReader extends Columns {
  isCrossFitted: boolean;
  /** The rows of the analysis set that it answered, if not all. */
  rows: Uint32Array | undefined;
}

export interface FamilyTest {
  probes: CellResult[];
  readers: CellResult[];
  negation: NegationCue | null;
  draws: number;
  /** False if the null has too few arrangements for any result to reach 0.05. */
  canReject: boolean;
}

type Cell = TestCell & { value: number };

function negationOf(
  { rows, units, design }: AnalysisSet,
  counts: Float64Array,
  cells: readonly Cell[],
  drawn: readonly Float64Array[],
): NegationCue {
  if (design.rowStarts && counts.length === 2 * rows.length && units.length === rows.length)
    return negationInPairs(
      rows.map(({ answer }, row) => counts[2 * row + answer]! - counts[2 * row + 1 - answer]!),
    );
  const tests = cells.map(({ value }, i) => ({ observed: Math.abs(value), draws: drawn[i]!.map(Math.abs) }));
  const results = westfallYoung(tests, { tolerance: 1e-12, breakTies: true });
  return (
    results
      .map(({ adjusted }, i) => ({ p: adjusted, meanGap: cells[i]!.value }))
      .sort((a, b) => a.p - b.p)[0] ?? { p: 1 }
  );
}

/** Tests the fixed probes, pooled and within strata, and the readers, in both directions, as one family. Nothing is refit. */
export async function familyTest(
  prepared: PreparedBenchmark,
  analysed: AnalysisSet,
  readers: readonly TestedReader[],
  stage: string,
): Promise<FamilyTest> {
  const { workers, views, benchmark, nPerm = 0 } = prepared;
  const { items, classes, subsets: strata } = analysed.design;
  const fixed = views.flatMap(({ field, readings }) =>
    readings.flatMap((reading) =>
      'scores' in reading ? [{ field, name: reading.probe.name, scores: pick(reading.scores, items) }] : [],
    ),
  );
  const scorers: Scorer[] = fixed.map(({ scores }) => ({ scores }));
  const probeCells = (await observe(workers, analysed.design, scorers)).cells.filter(
    ({ scorable }) => scorable,
  );

  const counts = fixed.findLast(
    ({ name, field }) => name === 'negation' && field === views.at(-1)!.field,
  )?.scores;
  const pooled = { ...analysed.design, subsets: strata.slice(0, 1) };
  const negationCells = (counts ? (await observe(workers, pooled, [{ counts }])).cells : [])
    .filter(({ value }) => !Number.isNaN(value))
    .map((cell) => ({ ...cell, scorer: scorers.length }));
  if (counts) scorers.push({ counts });

  const design = { ...analysed.design, subsets: [...strata] };
  const labels = classes.map((tested) => isOfClass(design.labels, tested));
  const readerCells = readers
    .flatMap((reader) => {
      const subset = reader.rows ? design.subsets.push(reader.rows) - 1 : 0;
      return reader.columns.map((scores, tested) => {
        const value = evaluate(rankingForm(scores, design.subsets[subset]!, design), labels[tested]!);
        return { reader, scorer: scorers.push({ scores }) - 1, subset, tested, value };
      });
    })
    .filter(({ value }) => !Number.isNaN(value));

  const ranked: Cell[] = [...probeCells, ...readerCells];
  const cells = [...ranked, ...negationCells].sort((a, b) => a.tested - b.tested);
  const { fewest, most } = SETTINGS.draws;
  const usual = Math.min(most, Math.floor(SETTINGS.draws.items / (items.length * classes.length)));
  const count = Math.max(fewest, nPerm || usual);
  checkTestSize(cells.length, count);
  const { draw, logArrangements } = nullOf(prepared, analysed, 'family');
  const plan = {
    design,
    scorers,
    cells: cells.map(({ scorer, subset, tested }) => ({ scorer, subset, tested })),
    skipFlat: false,
  };
  const drawn = new Map(
    (await drawStatistics(workers, plan, { draw, count, stage })).map((values, i) => [cells[i]!, values]),
  );
  for (const cell of readerCells) if (cell.reader.isCrossFitted) widen(drawn.get(cell)!);

  const adjusted = adjustRankings(
    ranked.map(({ value }) => value),
    ranked.map((cell) => drawn.get(cell)!),
  );
  const results = ranked.map((cell, i): CellResult => {
    const { name, field } =
      i < probeCells.length
        ? fixed[cell.scorer]!
        : { ...readerCells[i - probeCells.length]!.reader, field: undefined };
    const stratum = analysed.strata[cell.subset - 1];
    return {
      name,
      auroc: cell.value,
      adjP: adjusted[i]!.adjP,
      n: design.subsets[cell.subset]!.length,
      ...(field !== undefined && { field }),
      ...(stratum !== undefined && { stratum }),
      ...(classes.length > 1 && { class: benchmark.classes[cell.tested]! }),
      draws: drawn.get(cell)!,
    };
  });
  return {
    probes: results.slice(0, probeCells.length),
    readers: results.slice(probeCells.length),
    negation: counts
      ? negationOf(
          analysed,
          counts,
          negationCells,
          negationCells.map((cell) => drawn.get(cell)!),
        )
      : null,
    draws: count,
    canReject: logArrangements > LOG_FEWEST_ARRANGEMENTS,
  };
}
