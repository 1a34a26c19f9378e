import { checkOptions, InputError, listSome, optionName, quote } from '@floor/core';
import {
  CONTEXT_KEYS,
  type Doubt,
  type LogInput,
  matrixOf,
  openLog,
  requireClusters,
  type Solver,
  tasksOf,
} from '@floor/results';
import { unknownWorst } from '../analysis/doubts.js';
import { weighTasks } from '../analysis/weights.js';
import { type Benchmark, benchmarksOf, type Design, headroom, tasksToCompare } from './benchmarks.js';
import { uncompared } from './by-benchmark.js';
import { comparisonWarnings } from './warnings.js';
import { rankSystems } from './leaderboard.js';
import { compareOptions, type CompareOptions } from './options.js';
import { comparePair, meanDifference } from './pair.js';
import type { CompareResult, CompareSettings, PairResult } from './result.js';
import { shareOneScale, showScale } from './scales.js';
import { chooseSystems, doubtsAbout } from './systems.js';

const MOST_SYSTEMS = 2000;
const MOST_SCORES = 50_000_000;

/** Every system is laid out over every task, and every two are compared. */
function refuseTooLarge({ systems, tasks }: Design): void {
  if (systems.length <= MOST_SYSTEMS && systems.length * tasks.size <= MOST_SCORES) return;
  const message = `A leaderboard takes at most 2,000 systems, and 50 million systems × tasks. This one has ${systems.length} × ${tasks.size}.`;
  throw new InputError({ code: 'limit_exceeded', message, option: 'solverKey' });
}

function requireSharedTask(benchmarks: readonly Benchmark[], systems: readonly Solver[]): void {
  const isShared = ({ tasks, systems: all }: Benchmark): boolean =>
    tasks.some((_, place) => all.filter(({ scores }) => !Number.isNaN(scores[place])).length > 1);
  if (benchmarks.some(isShared)) return;
  const samples = systems
    .slice(0, 3)
    .map(({ name, tasks }) => `${name} has ${listSome([...tasks.keys()].map(quote), 3)}`);
  throw new InputError({
    code: 'no_shared_task',
    message: `The systems share no scored task, so nothing can be paired: ${samples.join('; ')}.`,
  });
}

/** Points of different scales cannot be averaged, and shares of the way from floor to best score can. */
function leadingAverage(benchmarks: readonly Benchmark[]): CompareSettings['leads'] {
  if (shareOneScale(benchmarks)) return 'macro';
  const lacking = benchmarks.filter((benchmark) => !(headroom(benchmark) > 0));
  if (lacking.length === 0) return 'floorAdjusted';
  const byScale = new Map(benchmarks.map(({ name, scale }) => [showScale(scale), name]));
  const scales = listSome(Array.from(byScale, ([scale, name]) => `${quote(name)} runs from ${scale}`));
  throw new InputError({
    code: 'mixed_scales',
    message: `The benchmarks have different scales (${scales}), and can be averaged only if each has a floor below its best score. There is none in ${listSome(lacking.map(({ name }) => quote(name)))}. Add floors, or if a scale is wrong, state it with ${optionName('benchmarkScale')}.`,
  });
}

function scaleDoubts(benchmarks: readonly Benchmark[], systems: readonly Solver[]): Doubt[] {
  return systems.flatMap(({ name }, system) =>
    benchmarks
      .filter(({ scaleAssumed, systems: all }) => scaleAssumed && all[system]!.unscored > 0)
      .flatMap(({ scale, lowerIsBetter }) => unknownWorst(name, scale, lowerIsBetter))
      .slice(0, 1),
  );
}

const withoutPair = (benchmarks: readonly Benchmark[], doubts: PairResult['doubts']): PairResult => ({
  verdict: null,
  benchmarks: benchmarks.map(uncompared),
  macro: null,
  pooled: null,
  floorAdjusted: null,
  unweighted: null,
  bounds: null,
  doubts,
  tasksNeeded: null,
  fixed: [],
  broken: [],
});

/**
 * Is the candidate better than the baseline, across benchmarks? With neither named, it ranks every system.
 * @example
 * const { verdict, passed, macro } = compareSystems(rows, { baseline: 'main', candidate: 'branch', margin: 0.02 });
 * console.log(verdict, passed, macro); // 'NO_WORSE', true, { value: 0.004, low: -0.011, high: 0.019, … }
 */
export function compareSystems(input: LogInput, given: CompareOptions = {}): CompareResult {
  const { options, warnings } = checkOptions(compareOptions, given, CONTEXT_KEYS);
  const { margin = 0, subset = false } = options;
  const isPair = (options.baseline ?? options.candidate) !== undefined;
  if (!isPair && options.margin !== undefined) {
    const message = `${optionName('margin')} needs ${optionName('baseline')}: a leaderboard gives no verdict.`;
    throw new InputError({ code: 'missing_flag', message, option: 'baseline' });
  }
  const source = openLog(input, given);
  const log = matrixOf(source.rows);
  const systems = chooseSystems(log, options);
  const clustered = given.clustered ?? log.clusters.size > 0;
  if (clustered) requireClusters(log, systems);

  const weighed = given.weights && weighTasks(given.weights, tasksOf(systems), log);
  const design: Design = {
    log,
    systems,
    tasks: tasksToCompare(systems, subset),
    weights: weighed?.weights,
    clustered,
  };
  refuseTooLarge(design);
  const benchmarks = benchmarksOf(design, source, options);
  requireSharedTask(benchmarks, systems);
  const settings: CompareSettings = {
    baseline: isPair ? systems[0]!.name : null,
    candidate: isPair ? systems[1]!.name : null,
    margin,
    leads: leadingAverage(benchmarks),
    lowerIsBetter: benchmarks.every(({ lowerIsBetter }) => lowerIsBetter),
    weighted: weighed !== undefined,
    clustered,
    subset,
  };

  // Floors bear on a claim only where they set the units.
  const relied = settings.leads === 'floorAdjusted' ? log.floors.map(({ name }) => name) : [];
  const floorDoubts = source.doubts.filter(({ solver }) => relied.includes(solver));
  const doubts = [...doubtsAbout(systems, source), ...scaleDoubts(benchmarks, systems), ...floorDoubts];
  const reasons = doubts.map(({ code, message }) => ({ code, message }));
  const pair = isPair ? comparePair(benchmarks, settings, reasons) : withoutPair(benchmarks, reasons);
  if (isPair && weighed) {
    const plain = benchmarksOf({ ...design, weights: undefined }, source, options);
    pair.unweighted = meanDifference(plain, settings.leads, settings);
  }
  const entrants = systems.map(({ name }) => ({
    name,
    inDoubt: floorDoubts.length > 0 || doubts.some(({ solver }) => solver === name),
  }));
  const result = {
    format: 'floor-compare/1' as const,
    passed: pair.verdict === 'BETTER' || pair.verdict === 'NO_WORSE',
    settings,
    ...pair,
    leaderboard: rankSystems(benchmarks, entrants, settings),
  };
  const unsaid = pair.doubts.filter(({ code }) => !source.warnings.some((warning) => warning.code === code));
  return {
    ...result,
    warnings: [
      ...warnings,
      ...source.warnings,
      ...(weighed?.warnings ?? []),
      ...unsaid,
      ...comparisonWarnings(design, benchmarks, result),
    ],
  };
}
