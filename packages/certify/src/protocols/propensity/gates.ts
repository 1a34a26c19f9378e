import { aStar } from '@floor/probes';
import { normalQuantile } from '@floor/stats';
import type { AnalysisSet } from '../../analysis/analysis-set.js';
import type { TestedReader } from '../../analysis/family-test.js';
import type { Inspection } from '../../analysis/inspect.js';
import { isRefit, isTransfer } from '../../analysis/panel.js';
import type { Certification } from '../../certificate/schema.js';
import { LEAK_LEVEL } from '../../evidence.js';
import { CROSS_FIT_WIDENING } from '../../learning/cross-fit-null.js';
import { Ranking } from '../../learning/ranking.js';
import { SETTINGS } from './settings.js';

type Limit = NonNullable<Certification['limits']>[number];

/** How some rows stand against the gates. */
export interface Examination extends Inspection {
  gates: Record<string, boolean>;
  limits: Limit[];
  bound: number;
}

/** A reader's limit, and the same on its A*: whoever knows that it is below chance can read it backwards. */
function limitOf(analysed: AnalysisSet, tested: TestedReader): { limit: Limit; bound: number } {
  const { name, columns, rows, reader } = tested;
  const weights = new Uint8Array(analysed.rows.length).fill(Number(!rows));
  for (const row of rows ?? []) weights[row] = 1;
  const ranking = new Ranking(analysed, columns);
  const overall = ranking.estimate(weights);
  // A reader that cannot be scored has shown nothing.
  if (Number.isNaN(overall.auroc)) return { limit: { name, auroc: 0.5, upper: 1 }, bound: 1 };
  const criticalValue = normalQuantile(1 - LEAK_LEVEL) * (reader.isCrossFitted ? CROSS_FIT_WIDENING : 1);
  const isByClass = columns.length > 1 && columns.length <= SETTINGS.fewClasses;
  const estimates = [overall, ...(isByClass ? columns.map((_, at) => ranking.estimate(weights, at)) : [])];
  const bounds = estimates.map(({ auroc, standardError }) => aStar(auroc) + criticalValue * standardError);
  const upper = Math.min(1, overall.auroc + criticalValue * overall.standardError);
  const bound = Math.min(1, Math.max(...bounds.filter((each) => !Number.isNaN(each))));
  return { limit: { name, auroc: overall.auroc, upper }, bound };
}

/** Readers of one field, and those refit on the rows, must find nothing. The rest must show that they are weak. */
export function applyGates(inspection: Inspection, tolerance: number): Examination {
  const { analysed, tested, probes, readers, giveaways, canReject } = inspection;
  const measured = tested
    .filter(({ reader }) => !isRefit(reader) && reader.field === undefined)
    .map((reader) => limitOf(analysed, reader));
  const limits = measured.map(({ limit }) => limit);
  const isWeak = ({ auroc, upper }: Limit): boolean => auroc <= tolerance && upper <= 2 * tolerance - 0.5;
  const firing = [...probes, ...readers].filter(
    (cell) => cell.adjP < LEAK_LEVEL && aStar(cell.auroc) > tolerance,
  );
  const gates = {
    readers_weak: limits.every((limit) => isTransfer(limit) || isWeak(limit)),
    ...(limits.some(isTransfer) && { transfer_within_tolerance: limits.filter(isTransfer).every(isWeak) }),
    probes_within_tolerance: canReject && firing.every(isRefit),
    no_giveaways: giveaways.length === 0,
    ...(tested.some(isRefit) && { refit_finds_nothing: !firing.some(isRefit) }),
  };
  return { ...inspection, gates, limits, bound: Math.max(...measured.map(({ bound }) => bound)) };
}
