import { aStar } from '@floor/probes';
import { drawStatistics, observe, pick, scorerOf } from '@floor/probes/engine';
import { type NullTest, sum, westfallYoung } from '@floor/stats';
import { checkTestSize, type Family, familyOf, toAStars } from '../../evidence.js';
import { type NegationCue, negationInPairs } from '../negation.js';
import { indicesByStratum } from '../../sample.js';
import { designOf, nullOf, type Source, type AnalysisSet } from './items.js';

const FOLD_SEED = 20261026;
const NULL_SEED = 20261027;
const DRAWS = 2000;
const TOLERANCE = 1e-12;

export interface HeldOut {
  pooled: Family;
  /** The mean of each stratum's own A*, weighted by size. Only for unpaired sets, and only if asked for. */
  withinStratum?: Family;
  negation: NegationCue;
}

/** The negations in each source item. */
export const negationCounts = ({ heldOut }: Source): Float64Array =>
  (heldOut.find(({ probe }) => probe.name === 'negation') as { scores: Float64Array }).scores;

function weightedMean(tests: readonly NullTest[], sizes: readonly number[]): NullTest {
  const meanOf = (value: (test: NullTest) => number): number =>
    sum(tests.map((test, i) => sizes[i]! * value(test))) / sum(sizes);
  return {
    observed: meanOf(({ observed }) => observed),
    draws: Float64Array.from({ length: DRAWS }, (_, draw) => meanOf(({ draws }) => draws[draw]!)),
  };
}

function meanGapTest(meanGap: number, draws: Float64Array): NegationCue {
  const asLarge = draws.filter((draw) => Math.abs(draw) >= Math.abs(meanGap) - TOLERANCE).length;
  return { p: (1 + asLarge) / (DRAWS + 1), meanGap };
}

/** Tests the eight probes that the filter never sees, and the negation cue, all on the same draws. */
export async function heldOutTest(
  source: Source,
  analysed: AnalysisSet,
  { withinStratum, stage }: { withinStratum: boolean; stage: string },
): Promise<HeldOut> {
  const { workers, heldOut } = source;
  const { items, labels, paired, units } = analysed;
  const strata = [...indicesByStratum(units).values()];
  const testsStrata = withinStratum && !paired;
  const mixed = strata.filter((rows) => testsStrata && rows.some((row) => labels[row] !== labels[rows[0]!]));
  const design = designOf(analysed, FOLD_SEED, [[...units.keys()], ...mixed]);

  const counts = pick(negationCounts(source), items);
  const scorers = [...heldOut.map((reading) => scorerOf(reading, items)), { counts }];
  const { cells } = await observe(workers, design, scorers);
  checkTestSize(cells.length, DRAWS);
  const draw = nullOf(analysed, strata, NULL_SEED);
  const plan = { design, scorers, cells, skipFlat: false };
  const drawn = await drawStatistics(workers, plan, { draw, count: DRAWS, stage });

  const cellOf = (scorer: number, subset: number): number => scorer * design.subsets.length + subset;
  const testOf = (cell: number): NullTest => ({
    observed: aStar(cells[cell]!.value),
    draws: toAStars(drawn[cell]!),
  });
  const familyFrom = (tests: readonly NullTest[], n: number, aurocOf: (probe: number) => number): Family => {
    const scorable = tests.every(({ observed }) => !Number.isNaN(observed));
    const adjusted = westfallYoung(scorable ? tests : [], { tolerance: TOLERANCE, alwaysAddOne: true });
    const results = adjusted.map(({ adjusted: adjP }, at) => {
      return { name: heldOut[at]!.probe.name, auroc: aurocOf(at), adjP, n, draws: tests[at]!.draws };
    });
    return familyOf(results, { draws: DRAWS, seed: NULL_SEED });
  };

  const pooledTests = heldOut.map((_, probe) => testOf(cellOf(probe, 0)));
  const gap = cellOf(heldOut.length, 0);
  const result: HeldOut = {
    pooled: familyFrom(pooledTests, units.length, (probe) => cells[cellOf(probe, 0)]!.value),
    negation: paired
      ? negationInPairs(units.map((_, pair) => counts[2 * pair]! - counts[2 * pair + 1]!))
      : meanGapTest(cells[gap]!.value, drawn[gap]!),
  };
  if (testsStrata) {
    const sizes = mixed.map((rows) => rows.length);
    const within = (probe: number): NullTest[] => mixed.map((_, i) => testOf(cellOf(probe, i + 1)));
    const means = heldOut.map((_, probe) => weightedMean(within(probe), sizes));
    result.withinStratum = familyFrom(means, sum(sizes), (probe) => means[probe]!.observed);
  }
  return result;
}
