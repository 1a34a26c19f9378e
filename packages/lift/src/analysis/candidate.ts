import { countOf, listSome, type Warning } from '@floor/core';
import { byCategory, freeTasks, leading, sampleSize } from './breakdown.js';
import { type PairedFloor, pairFloor, uncovered } from './evidence.js';
import { isScored, type LogIndex, type Solver } from './log-index.js';
import type { LiftOptions } from './options.js';
import type { CandidateResult, Difference, LiftSettings, Obstacle } from './result.js';
import { describeBestFloor, liftOver, perTask, type ScoreTable, scoreTable } from './score-table.js';
import { passK, solverScore } from './solver-score.js';

export interface Analysis {
  log: LogIndex;
  settings: LiftSettings;
  options: LiftOptions;
  warnings: Warning[];
  /** Warnings about one candidate. Those that several share are said once. */
  remarks: (Warning & { candidate: string })[];
}

const MOST_RESAMPLED = 50_000;

const directionOf = ({ low, high }: Difference): CandidateResult['direction'] =>
  low > 0 ? 'above' : high < 0 ? 'below' : 'level';

/** All that the record supports about one candidate, and no more. */
export function assessCandidate(candidate: Solver, analysis: Analysis): CandidateResult {
  const { log, settings, options } = analysis;
  const own = solverScore(candidate, settings.range);
  const tasks = [...candidate.tasks.keys()];
  const floors = log.floors
    .map((floor) => pairFloor(candidate, floor, settings.windowHours))
    .filter((floor) => floor.attempts.some((attempts) => attempts.some(isScored)));
  const tasksWithoutFloor = uncovered(floors, tasks.length).map((place) => tasks[place]!);
  const resultAt = (
    tier: CandidateResult['tier'],
    obstacle: Obstacle | null,
    table?: ScoreTable,
  ): CandidateResult => ({
    ...own,
    tier,
    obstacle,
    direction: null,
    tasksWithoutFloor,
    floor: null,
    perTaskFloor: null,
    lift: null,
    perTaskLift: null,
    liftBounds: null,
    freeTasks: null,
    sampleSize: null,
    meetsBar: false,
    cutOff: options.cutOff?.includes(candidate.name) ?? false,
    passK: passK(candidate),
    ...byCategory(candidate, table, log.categories, settings),
  });

  if (own.scored === 0) return resultAt('raw', 'no_scores');
  if (log.floors.length === 0) return resultAt('raw', 'no_floor');
  if (tasksWithoutFloor.length > 0) return resultAt('raw', 'tasks_without_floor');

  const clusters = settings.clustered ? log.clusters : undefined;
  const rule = { settings, mostResampled: MOST_RESAMPLED };
  const whole = scoreTable(candidate, floors, clusters);
  const sound = floors.filter((floor) => !floor.obstacle && !options.brokenLock?.includes(floor.name));
  const table = sound.length === floors.length ? whole : soundTable(candidate, sound, whole, analysis);
  const lockBroken = options.brokenLock?.includes(candidate.name);
  if (!table || lockBroken) {
    const obstacle = lockBroken ? undefined : floors.find((floor) => floor.obstacle)?.obstacle;
    const direction = directionOf(liftOver(leading(whole, settings), rule));
    return { ...resultAt('directional', obstacle ?? 'broken_lock'), direction };
  }
  for (const remark of remarksOn(floors, sound))
    analysis.remarks.push({ ...remark, candidate: candidate.name });

  const lift = liftOver(table, rule);
  const perTaskLift = table.floors.length === 1 ? lift : liftOver(perTask(table), rule);
  const lead = settings.floor === 'per-task' ? perTaskLift : lift;
  const bound = (candidateFill: number, floorFill: number): Difference => {
    const filled = scoreTable(candidate, sound, clusters, { candidate: candidateFill, floor: floorFill });
    return liftOver(leading(filled, settings), rule);
  };
  const { low, high } = settings.range;
  const complete =
    own.unscoredRows === 0 && sound.every((floor) => floor.attempts.every((all) => all.every(isScored)));
  const liftBounds = complete ? null : { worst: bound(low, high), best: bound(high, low) };
  const result = resultAt('lift', null, table);
  return {
    ...result,
    direction: directionOf(lead),
    floor: describeBestFloor(table),
    perTaskFloor: describeBestFloor(perTask(table)).score,
    lift,
    perTaskLift,
    liftBounds,
    freeTasks: freeTasks(table, settings),
    sampleSize: sampleSize(leading(table, settings), settings),
    // A limit that equals the bar on paper may be above it in the last bit.
    meetsBar: !result.cutOff && Math.min(lead.low, liftBounds?.worst.low ?? Infinity) > settings.bar + 1e-12,
  };
}

/** The table of the sound floors alone, provided that they cover every task and that no stronger floor is lost. */
function soundTable(
  candidate: Solver,
  sound: readonly PairedFloor[],
  whole: ScoreTable,
  { log, settings }: Analysis,
): ScoreTable | undefined {
  if (uncovered(sound, candidate.tasks.size).length > 0) return undefined;
  const table = scoreTable(candidate, sound, settings.clustered ? log.clusters : undefined);
  const height = (of: ScoreTable): number => describeBestFloor(leading(of, settings)).score;
  return height(table) >= height(whole) - 1e-12 ? table : undefined;
}

/** What was done about floors that do not fit a candidate wholly. */
function remarksOn(floors: readonly PairedFloor[], sound: readonly PairedFloor[]): Warning[] {
  const remarks = sound.flatMap((floor) => {
    const gaps = uncovered([floor], floor.attempts.length).length;
    const message = `${floor.name} has no score on ${countOf(gaps, 'task')}, where the best floor that has one stands in.`;
    return gaps === 0 ? [] : [{ code: 'partial_floor', message }];
  });
  const leftOut = floors.filter((floor) => !sound.includes(floor)).map((floor) => floor.name);
  if (leftOut.length === 0) return remarks;
  const message = `the lift leaves out ${listSome(leftOut)}: not shown to be from the same pack and window, and no higher than the floors that are.`;
  return [...remarks, { code: 'floor_left_out', message }];
}
