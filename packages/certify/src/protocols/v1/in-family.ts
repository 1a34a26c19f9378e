import { aStar } from '@floor/probes';
import { drawStatistics, observe, scorerOf } from '@floor/probes/engine';
import { westfallYoung } from '@floor/stats';
import { checkTestSize, drawsNeeded, type Family, familyOf, toAStars } from '../../evidence.js';
import { PUBLISHED_SEED, sortedStrata } from '../../sample.js';
import { designOf, nullOf, type Source, type AnalysisSet } from './items.js';

/** Tests the six probes that the filter also uses, within each stratum. The seed drives the null, not the folds. */
export async function inFamilyTest(
  { workers, inFamily }: Source,
  analysed: AnalysisSet,
  { requested, seed, stage }: { requested: number; seed: number; stage: string },
): Promise<Family> {
  const strata = sortedStrata(analysed.units);
  const pooled: typeof strata =
    analysed.paired && strata.length > 1 ? [['_all', [...analysed.units.keys()]]] : [];
  const subsets = [...strata, ...pooled];
  const members = subsets.map(([, rows]) => rows);
  const design = designOf(analysed, PUBLISHED_SEED, members);
  const scorers = inFamily.map((reading) => scorerOf(reading, analysed.items));
  const cells = (await observe(workers, design, scorers)).cells.filter(({ scorable }) => scorable);

  const count = Math.max(requested, drawsNeeded(cells.length));
  checkTestSize(cells.length, count);
  const draw = nullOf(analysed, members.slice(0, strata.length), seed);
  const drawn = await drawStatistics(
    workers,
    { design, scorers, cells, skipFlat: true },
    { draw, count, stage },
  );
  const tests = cells.map(({ value }, i) => ({ observed: aStar(value), draws: toAStars(drawn[i]!) }));

  const results = westfallYoung(tests).map(({ adjusted }, i) => {
    const { scorer, subset, value } = cells[i]!;
    const [stratum, rows] = subsets[subset]!;
    const [{ name }, adjP] = [inFamily[scorer]!.probe, Number(adjusted.toFixed(4))];
    return { name, auroc: value, adjP, stratum, n: rows.length, draws: drawn[i]! };
  });
  return familyOf(results, { draws: count, seed });
}
