import { checkOptions, optionName, refuse } from '@floor/core';
import { CONTEXT_KEYS, type Doubt, type LogInput, matrixOf, openLog, type Solver } from '@floor/results';
import { unknownWorst } from '../analysis/doubts.js';
import { type Benchmark, benchmarksOf } from './benchmarks.js';
import { uncompared } from './by-benchmark.js';
import { layOut } from './lay-out.js';
import { rankSystems } from './leaderboard.js';
import { compareOptions, type CompareOptions } from './options.js';
import { comparePair, meanDifference } from './pair.js';
import type { CompareResult, PairResult } from './result.js';
import { chooseSystems, doubtsAbout } from './systems.js';
import { comparisonWarnings } from './warnings.js';

function scaleDoubts(benchmarks: Benchmark[], systems: readonly Solver[]): Doubt[] {
  return systems.flatMap(({ name }, system) =>
    benchmarks
      .filter(({ scaleAssumed, systems: all }) => scaleAssumed && all[system]!.unscored > 0)
      .flatMap(({ scale, lowerIsBetter }) => unknownWorst(name, scale, lowerIsBetter))
      .slice(0, 1),
  );
}

const withoutPair = (benchmarks: Benchmark[], doubts: PairResult['doubts']): PairResult => ({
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
  const isPair = (options.baseline ?? options.candidate) !== undefined;
  if (!isPair && options.margin !== undefined) {
    const message = `${optionName('margin')} needs ${optionName('baseline')}: a leaderboard gives no verdict.`;
    refuse('missing_flag', message, { option: 'baseline' });
  }
  const source = openLog(input, given);
  const log = matrixOf(source.rows);
  const systems = chooseSystems(log, options);
  const { design, benchmarks, ...laid } = layOut(source, log, systems, options, given);
  const [baseline = null, candidate = null] = isPair ? systems.map(({ name }) => name) : [];
  const settings = { baseline, candidate, ...laid.settings };

  // Floors bear on a claim only where they set the units.
  const relied = settings.leads === 'floorAdjusted' ? log.floors.map(({ name }) => name) : [];
  const shared = [...source.doubts.filter(({ solver }) => relied.includes(solver)), ...laid.doubts];
  const doubts = [...doubtsAbout(systems, source), ...scaleDoubts(benchmarks, systems)];
  const reasons = [...doubts, ...shared].map(({ code, message }) => ({ code, message }));
  const pair = isPair ? comparePair(benchmarks, settings, reasons) : withoutPair(benchmarks, reasons);
  if (isPair && settings.weighted) {
    const plain = benchmarksOf({ ...design, weights: undefined }, source, options);
    pair.unweighted = meanDifference(plain, settings.leads, settings);
  }
  const entrants = systems.map((solver) => ({
    solver,
    inDoubt: shared.length > 0 || doubts.some((doubt) => doubt.solver === solver.name),
  }));
  const passed = pair.verdict === 'BETTER' || pair.verdict === 'NO_WORSE';
  const leaderboard = rankSystems(benchmarks, entrants, settings);
  const result = { format: 'floor-compare/1' as const, passed, settings, ...pair, leaderboard };
  const unsaid = pair.doubts.filter(({ code }) => !source.warnings.some((warning) => warning.code === code));
  warnings.push(...source.warnings, ...laid.warnings, ...unsaid);
  return { ...result, warnings: [...warnings, ...comparisonWarnings(design, benchmarks, result)] };
}
