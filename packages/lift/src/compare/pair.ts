import { listSome, quote, type Warning } from '@floor/core';
import {
  type BoundedMean,
  boundedMean,
  type BoundedSample,
  clearsBar,
  type Estimate,
  type Evidence,
  spreadOf,
  sum,
  tasksNeeded,
} from '@floor/stats';
import { type Benchmark, headroom } from './benchmarks.js';
import { asDifference, changedTasks, compareByBenchmark, isWorse } from './by-benchmark.js';
import { type Average, type Fill, gainsIn } from './gains.js';
import type { CompareSettings, CompareVerdict, PairResult } from './result.js';

// If the two systems are exactly at the margin, advice is for a distance of this much of the scale.
const SMALL_DISTANCE = 0.01;

/** The candidate's gains: on the shared tasks, or on all with the unscored at their worst or best for it. */
const gainsOf = (
  benchmarks: readonly Benchmark[],
  average: Average,
  fill: Fill = 'scores',
): BoundedSample[] =>
  benchmarks.flatMap((benchmark) => {
    const [baseline, candidate] = benchmark.systems;
    return gainsIn(benchmark, [candidate!, baseline], average, fill);
  });

const meanGain = (benchmarks: readonly Benchmark[], average: Average, fill: Fill = 'scores'): BoundedMean =>
  boundedMean(gainsOf(benchmarks, average, fill), { exact: fill !== 'scores' });

const hasGaps = ({ systems }: Benchmark): boolean => systems.some(({ unscored }) => unscored > 0);

/** Leaving out a benchmark's lost tasks must not turn MIXED into a pass. */
function hiddenLosses(benchmarks: readonly Benchmark[], settings: CompareSettings): Warning[] {
  const atRisk = benchmarks.filter(
    (benchmark) =>
      hasGaps(benchmark) && isWorse(meanGain([benchmark], 'macro', 'worst'), benchmark, settings),
  );
  if (atRisk.length === 0 || benchmarks.length === 1) return [];
  const message = `Unscored tasks could hide a loss in ${listSome(atRisk.map(({ name }) => quote(name)))}.`;
  return [{ code: 'unscored_could_hide_loss', message }];
}

function verdictOf(
  evidence: Evidence & { interval: Estimate },
  anyWorse: boolean,
  margin: number,
): CompareVerdict {
  if (evidence.interval.high < -margin) return 'WORSE';
  if (anyWorse) return 'MIXED';
  if (clearsBar(evidence, 0)) return 'BETTER';
  return clearsBar(evidence, -margin) ? 'NO_WORSE' : 'UNDECIDED';
}

/** The tasks that would decide with 80% power, if further ones vary as these do. */
function tasksToDecide(
  benchmarks: readonly Benchmark[],
  gain: BoundedMean,
  { leads, margin }: CompareSettings,
): PairResult['tasksNeeded'] {
  if (clearsBar({ interval: gain }, -margin)) return null;
  const gains = gainsOf(benchmarks, leads);
  const { range } = gains[0]!;
  const lead = gain.value + margin;
  const distance = Math.abs(lead) > 1e-9 ? Math.abs(lead) : SMALL_DISTANCE * (range.high - range.low);
  const tasks = tasksNeeded(
    { ...spreadOf(gains, lead < 0 ? 'high' : 'low'), margin: lead < 0 ? -margin : margin },
    distance,
  );
  return tasks === null
    ? null
    : { tasks: Math.max(tasks, 1 + sum(gains.map(({ values }) => values.length))), distance };
}

/** A mean as candidate less baseline. A floor-adjusted score rises towards the best score, whichever end that is. */
const shown = (gain: BoundedMean, average: Average, { lowerIsBetter }: CompareSettings): BoundedMean =>
  asDifference(gain, lowerIsBetter && average !== 'floorAdjusted');

/** One mean of the differences on the shared tasks; null if the scales or the floors do not allow it. */
export function meanDifference(
  benchmarks: readonly Benchmark[],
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
  benchmarks: readonly Benchmark[],
  settings: CompareSettings,
  given: readonly Warning[],
): PairResult {
  const { leads, margin } = settings;
  const lead = meanGain(benchmarks, leads);
  const [worst, best] = benchmarks.some(hasGaps)
    ? (['worst', 'best'] as const).map((fill) => meanGain(benchmarks, leads, fill))
    : [];
  const rows = compareByBenchmark(benchmarks, settings);
  const doubts = [...given, ...hiddenLosses(benchmarks, settings)];
  const verdict = verdictOf(
    { interval: lead, atWorst: worst, doubts },
    rows.some((row) => row.shown === 'worse'),
    margin,
  );

  const mean = (average: Average): BoundedMean | null =>
    average === leads ? shown(lead, leads, settings) : meanDifference(benchmarks, average, settings);
  const bound = (gain: BoundedMean): Estimate => {
    const { value, low, high } = shown(gain, leads, settings);
    return { value, low, high };
  };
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
