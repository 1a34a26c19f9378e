import { aStar } from '@floor/probes';
import { range } from '@floor/probes/engine';
import { normalQuantile } from '@floor/stats';
import type { CueSearch } from '../../audit/cue-list.js';
import type { AnalysisSet } from '../../audit/analysis-set.js';
import type { Certification } from '../../certificate/schema.js';
import { Counter } from '../../cues/tally.js';
import { type CellResult, LEAK_LEVEL } from '../../evidence.js';
import { findGiveaways, type Giveaway } from '../../learning/giveaways.js';
import { Ranking } from '../../learning/ranking.js';
import { columnsOf, type Reader } from '../../learning/readers.js';
import { CROSS_FIT_WIDENING } from '../../learning/cross-fit-null.js';
import { type FamilyTest, familyTest, type TestedReader } from './family-test.js';
import { SETTINGS } from './settings.js';

type Limit = NonNullable<Certification['limits']>[number];

/** The readers that judge some rows. */
interface GateReaders {
  /** These must show that they are weak. */
  readers: readonly Reader[];
  /** These learned from the removed rows, and must show it too. */
  transfer: readonly Reader[];
  /** These were refit on the rows that they judge, and must find nothing. */
  refit: readonly Reader[];
}

/** How some rows stand against the gates. */
export interface Examination extends FamilyTest {
  analysed: AnalysisSet;
  counter: Counter;
  gates: Record<string, boolean>;
  limits: Limit[];
  bound: number;
  giveaways: Giveaway[];
  /** Whether any probe or reader is significant, however weak. */
  leaks: boolean;
}

/** A reader's limit, and the same on its A*: whoever knows that it is below chance can read it backwards. */
function limitOf(
  analysed: AnalysisSet,
  { name, columns, rows, isCrossFitted }: TestedReader,
): { limit: Limit; bound: number } {
  const weights = new Uint8Array(analysed.rows.length).fill(Number(!rows));
  for (const row of rows ?? []) weights[row] = 1;
  const ranking = new Ranking(analysed, columns);
  const overall = ranking.estimate(weights);
  // A reader that cannot be scored has shown nothing.
  if (Number.isNaN(overall.auroc)) return { limit: { name, auroc: 0.5, upper: 1 }, bound: 1 };
  const criticalValue = normalQuantile(1 - LEAK_LEVEL) * (isCrossFitted ? CROSS_FIT_WIDENING : 1);
  const isByClass = columns.length > 1 && columns.length <= SETTINGS.fewClasses;
  const estimates = [
    overall,
    ...(isByClass ? columns.map((_, tested) => ranking.estimate(weights, tested)) : []),
  ];
  const bounds = estimates.map(({ auroc, standardError }) => aStar(auroc) + criticalValue * standardError);
  return {
    limit: {
      name,
      auroc: overall.auroc,
      upper: Math.min(1, overall.auroc + criticalValue * overall.standardError),
    },
    bound: Math.min(1, Math.max(...bounds.filter((bound) => !Number.isNaN(bound)))),
  };
}

export async function examine(
  cues: CueSearch,
  analysed: AnalysisSet,
  given: GateReaders,
  { tolerance, stage }: { tolerance: number; stage: string },
): Promise<Examination> {
  const { prepared } = cues;
  const prepare = (reader: Reader): TestedReader => ({
    ...columnsOf(reader, prepared, analysed),
    isCrossFitted: reader.isCrossFitted,
    rows:
      reader.answered &&
      range(analysed.rows.length).filter((row) => reader.answered![analysed.indices[row]!]),
  });
  const [readers, transfer, refit] = [
    given.readers.map(prepare),
    given.transfer.map(prepare),
    given.refit.map(prepare),
  ];
  const all = [...readers, ...transfer, ...refit];
  const counter = new Counter(prepared, analysed.indices);
  const [family, giveaways] = await Promise.all([
    familyTest(prepared, analysed, all, stage),
    prepared.workers.meanwhile(() => findGiveaways(cues, analysed, counter, all)),
  ]);
  const measured = [...readers, ...transfer].map((reader) => limitOf(analysed, reader));
  const limits = measured.map(({ limit }) => limit);

  const isWeak = ({ auroc, upper }: Limit): boolean => auroc <= tolerance && upper <= 2 * tolerance - 0.5;
  const isFiring = ({ adjP, auroc }: CellResult): boolean => adjP < LEAK_LEVEL && aStar(auroc) > tolerance;
  const cells = [...family.probes, ...family.readers];
  const refitCells = family.readers.filter(({ name }) => refit.some((reader) => reader.name === name));
  const gates = {
    readers_weak: limits.slice(0, readers.length).every(isWeak),
    ...(transfer.length > 0 && { transfer_within_tolerance: limits.slice(readers.length).every(isWeak) }),
    probes_within_tolerance:
      family.canReject && !cells.some((cell) => isFiring(cell) && !refitCells.includes(cell)),
    no_giveaways: giveaways.length === 0,
    ...(refit.length > 0 && { refit_finds_nothing: !refitCells.some(isFiring) }),
  };
  return {
    ...family,
    analysed,
    counter,
    gates,
    limits,
    bound: Math.max(...measured.map(({ bound }) => bound)),
    giveaways,
    leaks: cells.some(({ adjP }) => adjP < LEAK_LEVEL),
  };
}
