import { listSome, quote, type Warning } from '@floor/core';
import {
  type BoundedMean,
  boundedMean,
  clearsBar,
  type Estimate,
  type Evidence,
  normalQuantile,
  sum,
} from '@floor/stats';
import { type Benchmark, headroom, type SystemScores } from './benchmarks.js';
import { asDifference, changedTasks, compareByBenchmark, isWorse } from './by-benchmark.js';
import { type Average, gainsIn, strataOf } from './gains.js';
import type { CompareSettings, CompareVerdict, PairResult } from './result.js';

type Fill = Exclude<keyof SystemScores, 'unscored'>;

const OPPOSITE = { scores: 'scores', worst: 'best', best: 'worst' } as const;
// If the two systems are exactly at the margin, advice is for a distance of this much of the scale.
const SMALL_DISTANCE = 0.01;

/** The candidate's mean gain: on the shared tasks, or on all with the unscored at their worst or best for it. */
function meanGain(
  benchmarks: readonly Benchmark[],
  average: Average,
  fill: Fill = 'scores',
  exact = false,
): BoundedMean {
  const gains = benchmarks.map((benchmark) => {
    const [baseline, candidate] = benchmark.systems;
    return gainsIn(benchmark, candidate![fill], baseline![OPPOSITE[fill]], average);
  });
  return boundedMean(strataOf(gains), { exact });
}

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

/**
 * The tasks that would decide with 80% power, if further ones vary as these do (Miller, 2024). Student's part of the
 * interval shrinks with the root of their number, and the guard's part with the number itself.
 */
function tasksNeeded(
  gain: BoundedMean,
  tasks: number,
  margin: number,
  width: number,
): PairResult['tasksNeeded'] {
  if (clearsBar({ interval: gain }, -margin)) return null;
  const seen = Math.abs(gain.value + margin);
  const distance = seen > 1e-9 ? seen : SMALL_DISTANCE * width;
  const halfWidth = gain.value + margin >= 0 ? gain.value - gain.low : gain.high - gain.value;
  const guard = Math.max(0, halfWidth - normalQuantile(0.975) * gain.standardError);
  const student = ((normalQuantile(0.975) + normalQuantile(0.8)) * gain.standardError) / distance;
  return { tasks: Math.max(tasks + 1, Math.ceil(tasks * (student * student + guard / distance))), distance };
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
    ? (['worst', 'best'] as const).map((fill) => meanGain(benchmarks, leads, fill, true))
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
  const { scale } = benchmarks[0]!;
  const width = leads === 'macro' ? scale.high - scale.low : 1;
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
      verdict === 'UNDECIDED' ? tasksNeeded(lead, sum(rows.map(({ tasks }) => tasks)), margin, width) : null,
    fixed: changedTasks(benchmarks, 1),
    broken: changedTasks(benchmarks, -1),
  };
}
