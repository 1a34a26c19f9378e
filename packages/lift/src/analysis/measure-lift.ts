import { checkOptions, compareText, listSome, present, quote } from '@floor/core';
import {
  CONTEXT_KEYS,
  type LogInput,
  type Matrix,
  matrixOf,
  openLog,
  type RunLog,
  tasksOf,
} from '@floor/results';
import { widest } from '@floor/stats';
import { usualScale } from '../compare/scales.js';
import type { Analysis } from './analysis.js';
import { assessCandidate } from './candidate.js';
import { compareCandidates } from './comparisons.js';
import { restoreDirection, reverseLog } from './direction.js';
import { readLabels } from './labels.js';
import { liftOptions, type LiftOptions, requireDirection, settingsOf, statedRange } from './options.js';
import type { CandidateResult, LiftResult, SolverScore } from './result.js';
import { floorResult, perTaskFloorScore } from './solver-score.js';
import { logWarnings } from './warnings.js';
import { weighTasks } from './weights.js';

const OTHER_OPTIONS = [...CONTEXT_KEYS, 'cutOff', 'brokenLock'];

const standing = ({ corrected, weighted, score }: SolverScore & Partial<CandidateResult>): number =>
  (corrected ?? weighted)?.value ?? score ?? -Infinity;
const bestFirst = (a: SolverScore, b: SolverScore): number =>
  standing(b) - standing(a) || compareText(a.name, b.name);

function sharesIn({ benchmarks }: RunLog, names: readonly string[]): Analysis['shares'] {
  const shares = new Map(benchmarks.map(({ name, share }) => [name ?? '', share ?? 0]));
  return names.length > 1 && names.every((name) => shares.get(name)) ? shares : undefined;
}

function benchmarksIn(log: Matrix): string[] {
  if (log.benchmarks.size === 0) return [''];
  const tasks = tasksOf([...log.floors, ...log.candidates]);
  return [...new Set(Array.from(tasks, (task) => log.benchmarks.get(task) ?? ''))];
}

function prepare(input: LogInput, given: LiftOptions): Analysis {
  const { options, warnings } = checkOptions(liftOptions, given, OTHER_OPTIONS);
  const source = openLog(input, given);
  const log = matrixOf(source.rows);
  warnings.push(...source.warnings);

  const names = benchmarksIn(log);
  const logged = new Map(source.benchmarks.map((benchmark) => [benchmark.name ?? '', benchmark]));
  const scales = names.map((name) => logged.get(name)?.scale);
  const range =
    options.scale === undefined
      ? widest([log.seen, ...scales.map((scale) => scale ?? usualScale(log.seen))])
      : statedRange('scale', options.scale, log.seen);
  if (options.scale === undefined) for (const name of names) requireDirection(logged.get(name), log.seen);
  const lower = new Set(names.filter((name) => options.lowerIsBetter || logged.get(name)?.lowerIsBetter));
  if (lower.size > 0) reverseLog(log, range, (task) => lower.has(log.benchmarks.get(task) ?? ''));
  const message = `Lower is better in ${listSome([...lower].map(quote))} alone, so those scores are reversed within the scale.`;
  if (lower.size > 0 && lower.size < names.length) warnings.push({ code: 'mixed_directions', message });

  const clustered = given.clustered ?? log.clusters.size > 0;
  const asScored = ([task, label]: [string, number]): [string, number] => [
    task,
    lower.has(log.benchmarks.get(task) ?? '') ? range.low + range.high - label : label,
  ];
  const solvers = [...log.floors, ...log.candidates];
  const read = given.human && [...readLabels(given.human, log, solvers)];
  const labels = read && new Map(read.map(([{ name }, own]) => [name, new Map([...own].map(asScored))]));
  const weighed = given.weights && weighTasks(given.weights, tasksOf(solvers), log, options.subset);
  const unbalanced = log.candidates.map(({ name }) =>
    weighed?.doubts.map((each) => ({ ...each, solver: name })),
  );
  return {
    log,
    settings: settingsOf(options, {
      range,
      clustered,
      lowerIsBetter: lower.size === names.length,
      ...(labels && { corrected: true }),
      ...(weighed && { weights: { level: weighed.level } }),
    }),
    scaleAssumed: options.scale === undefined && !scales.every(Boolean),
    shares: sharesIn(source, names),
    weights: weighed?.weights,
    labels,
    doubts: [...source.doubts, ...present(unbalanced).flat()],
    cutOff: [...source.cutOff, ...(given.cutOff ?? [])],
    brokenLock: given.brokenLock ?? [],
    warnings: [...warnings, ...(weighed?.warnings ?? [])],
    candidateWarnings: [],
  };
}

/**
 * How far each candidate in a run log is above the floors in it, as far as the record supports a claim.
 * @example
 * const { meetsBar, solvers } = await measureLift(rows, { bar: 0.05 });
 * console.log(meetsBar, solvers[0].lift); // true, { value: 0.22, low: 0.14, high: 0.3, … }
 */
export async function measureLift(input: LogInput, options: LiftOptions = {}): Promise<LiftResult> {
  const analysis = prepare(input, options);
  const { log, settings } = analysis;

  const solvers: CandidateResult[] = [];
  for (const candidate of log.candidates) {
    options.onProgress?.({ stage: 'Measuring', done: solvers.length, total: log.candidates.length });
    // A request to stop arrives only between turns of the event loop.
    if (options.signal) await new Promise((resolve) => setTimeout(resolve));
    options.signal?.throwIfAborted();
    solvers.push(assessCandidate(candidate, analysis));
  }
  solvers.sort(bestFirst);

  const floors = log.floors.map((floor) => floorResult(floor, analysis)).sort(bestFirst);
  const byName = new Map(log.candidates.map((candidate) => [candidate.name, candidate]));
  const ranked = solvers.map(({ name }) => byName.get(name)!);
  const comparisons = compareCandidates(ranked, analysis);
  const result: LiftResult = {
    format: 'floor-lift/1',
    meetsBar: solvers.length > 0 && solvers.every((solver) => solver.meetsBar),
    settings,
    floors,
    perTaskFloor: perTaskFloorScore(analysis),
    solvers,
    comparisons,
    warnings: [...analysis.warnings, ...logWarnings(analysis, floors, solvers)],
  };
  return settings.lowerIsBetter ? restoreDirection(result) : result;
}
