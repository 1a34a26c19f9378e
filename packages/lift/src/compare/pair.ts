import { listSome, quote, sumOf, type Warning, warningsFrom } from '@floor/core';
import {
  type BoundedMean,
  boundedMean,
  clearsBar,
  type Estimate,
  estimateOf,
  type Evidence,
  spreadOf,
  tasksNeeded,
} from '@floor/stats';
import { type Benchmark, headroom } from './benchmarks.js';
import { asDifference, changedTasks, compareByBenchmark, isWorse } from './by-benchmark.js';
import { type Average, type Fill, gainsOf } from './gains.js';
import type { CompareSettings, PairResult } from './result.js';

// If the two systems are exactly at the margin, advice is for a distance of this much of the scale.
const SMALL_DISTANCE = 0.01;

/** The candidate's place among the systems, and the baseline's. */
const PAIR = [1, 0];

const meanGain = (benchmarks: Benchmark[], average: Average, fill: Fill = 'scores'): BoundedMean =>
  boundedMean(gainsOf(benchmarks, PAIR, average, fill), { exact: fill !== 'scores' });

const hasGaps = ({ systems }: Benchmark): boolean => systems.some(({ unscored }) => unscored > 0);

/** Leaving out a benchmark's lost tasks must not turn MIXED into a pass. */
function hiddenLosses(benchmarks: Benchmark[], settings: CompareSettings): Warning[] {
  const isAtRisk = (own: Benchmark) =>
    hasGaps(own) && isWorse(meanGain([own], 'macro', 'worst'), own, settings);
  const atRisk = listSome(benchmarks.filter(isAtRisk).map(({ name }) => quote(name)));
  const message = atRisk && `Unscored tasks could hide a loss in ${atRisk}.`;
  return warningsFrom({ unscored_could_hide_loss: benchmarks.length > 1 && message });
}

function verdictOf(evidence: Evidence & { interval: Estimate }, anyWorse: boolean, margin: number) {
  if (evidence.interval.high < -margin) return 'WORSE';
  if (anyWorse) return 'MIXED';
  if (clearsBar(evidence, 0)) return 'BETTER';
  return clearsBar(evidence, -margin) ? 'NO_WORSE' : 'UNDECIDED';
}

/** The tasks that would decide with 80% power, if further ones vary as these do. */
function tasksToDecide(benchmarks: Benchmark[], gain: BoundedMean, { leads, margin }: CompareSettings) {
  if (clearsBar({ interval: gain }, -margin)) return null;
  const gains = gainsOf(benchmarks, PAIR, leads);
  const { range } = gains[0]!;
  const lead = gain.value + margin;
  const distance = Math.abs(lead) > 1e-9 ? Math.abs(lead) : SMALL_DISTANCE * (range.high - range.low);
  const spread = { ...spreadOf(gains, lead < 0 ? 'high' : 'low'), margin: lead < 0 ? -margin : margin };
  const tasks = tasksNeeded(spread, distance);
  return tasks === null
    ? null
    : { tasks: Math.max(tasks, 1 + sumOf(gains, (own) => own.values.length)), distance };
}

/** A mean as candidate less baseline. A floor-adjusted score rises towards the best score, whichever end that is. */
const shown = (gain: BoundedMean, average: Average, { lowerIsBetter }: CompareSettings): BoundedMean =>
  asDifference(gain, lowerIsBetter && average !== 'floorAdjusted');

/** One mean of the differences on the shared tasks; null if the scales or the floors do not allow it. */
export function meanDifference(
  benchmarks: Benchmark[],
  average: Average,
  settings: CompareSettings,
): BoundedMean | null {
  const isDefined =
    average === 'floorAdjusted'
      ? benchmarks.every((benchmark) => headroom(benchmark) > 0)
      : settings.leads === 'macro';
  return isDefined ? shown(meanGain(benchmarks, average), average, settings) : null;
}

/** The verdict on the second system of these benchmarks, with the first as its baseline. */
export function comparePair(
  benchmarks: Benchmark[],
  settings: CompareSettings,
  given: Warning[],
): PairResult {
  const { leads, margin } = settings;
  const lead = meanGain(benchmarks, leads);
  const [worst, best] = benchmarks.some(hasGaps)
    ? (['worst', 'best'] as const).map((fill) => meanGain(benchmarks, leads, fill))
    : [];
  const rows = compareByBenchmark(benchmarks, settings);
  const doubts = [...given, ...hiddenLosses(benchmarks, settings)];
  const anyWorse = rows.some((row) => row.shown === 'worse');
  const verdict = verdictOf({ interval: lead, atWorst: worst, doubts }, anyWorse, margin);

  const mean = (average: Average): BoundedMean | null =>
    average === leads ? shown(lead, leads, settings) : meanDifference(benchmarks, average, settings);
  const bound = (gain: BoundedMean): Estimate => estimateOf(shown(gain, leads, settings));
  return {
    verdict,
    benchmarks: rows,
    macro: mean('macro'),
    pooled: mean('pooled'),
    floorAdjusted: mean('floorAdjusted'),
    unweighted: null,
    bounds: worst && best ? { worst: bound(worst), best: bound(best) } : null,
    doubts,
    tasksNeeded:
      verdict === 'UNDECIDED' && !settings.corrected ? tasksToDecide(benchmarks, lead, settings) : null,
    fixed: changedTasks(benchmarks, 1),
    broken: changedTasks(benchmarks, -1),
  };
}
