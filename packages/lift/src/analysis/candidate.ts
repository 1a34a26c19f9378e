import { countOf, listSome, optionName, present, type Warning, warningsFrom } from '@floor/core';
import { isScored, NOT_RUN, type Solver } from '@floor/results';
import { clearsBar } from '@floor/stats';
import { type Analysis, samplesOf, weightsOf } from './analysis.js';
import { byCategory, freeTasks, leading, sampleSize } from './breakdown.js';
import { changedModel, cutOffLog, failedFloors, unknownWorst, unlikeSetup } from './doubts.js';
import { missingFromCandidate } from './missing-tasks.js';
import { type PairedFloor, pairFloor, uncovered } from './paired-floor.js';
import { repeatFigures } from './repeats.js';
import type { CandidateResult, Difference, Obstacle, Tier } from './result.js';
import {
  describeBestFloor,
  liftOver,
  perTask,
  publishedLift,
  scoreTable,
  type ScoreTable,
} from './score-table.js';
import { correctedScore, solverScore } from './solver-score.js';

const directionOf = ({ low, high }: Difference): CandidateResult['direction'] =>
  low > 0 ? 'above' : high < 0 ? 'below' : 'level';

/** What undoes a pass for this candidate over these floors. */
function doubtsAbout(candidate: Solver, floors: PairedFloor[], complete: boolean, analysis: Analysis) {
  const { log, settings, scaleAssumed } = analysis;
  const names = new Set([candidate, ...floors].map(({ name }) => name));
  const compared = log.floors.filter(({ name }) => names.has(name));
  return present([
    ...analysis.doubts.filter(({ solver }) => names.has(solver)),
    analysis.cutOff.includes(candidate.name) && cutOffLog(candidate.name),
    ...changedModel(candidate),
    ...failedFloors(candidate, log.floors),
    ...unlikeSetup(candidate, compared),
    scaleAssumed && !complete && unknownWorst(candidate.name, settings.range, settings.lowerIsBetter)[0],
  ]).map(({ code, message }) => ({ code, message }));
}

function describeMissing(missing: readonly string[], subset: boolean | undefined): string {
  const lack = `there is no row for ${countOf(missing.length, 'task')} that a floor has (${listSome(missing, 3)}).`;
  return subset
    ? `${lack} The lift is for the subset that was run.`
    : `${lack} Each counts as unscored, unless ${optionName('subset')} says that this was meant.`;
}

/** All that the record supports about one candidate, and no more. */
export function assessCandidate(candidate: Solver, analysis: Analysis): CandidateResult {
  const { log, settings, brokenLock } = analysis;
  const missing = missingFromCandidate(candidate, log.floors);
  const warn = (warnings: Warning[]): void =>
    void analysis.candidateWarnings.push(...warnings.map((each) => ({ ...each, candidate: candidate.name })));
  warn(warningsFrom({ tasks_not_run: missing.length && describeMissing(missing, settings.subset) }));
  if (!settings.subset) for (const task of missing) candidate.tasks.set(task, [NOT_RUN]);
  const own = solverScore(candidate, analysis);
  const tasks = [...candidate.tasks.keys()];
  const floors = log.floors
    .map((floor) => pairFloor(candidate, floor, analysis))
    .filter((floor) => floor.attempts.some((attempts) => attempts.some(isScored)));
  const tasksWithoutFloor = uncovered(floors, tasks.length).map((place) => tasks[place]!);
  const corrected = analysis.labels && own.scored > 0 ? correctedScore(candidate, analysis) : null;
  const resultAt = (tier: Tier, obstacle: Obstacle | null, table?: ScoreTable): CandidateResult => ({
    ...own,
    corrected,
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
    missingTasks: missing.length,
    doubts: [],
    cutOff: analysis.cutOff.includes(candidate.name),
    ...repeatFigures(candidate, (some, values) =>
      samplesOf(some, { values, weights: weightsOf(some, analysis) }, analysis),
    ),
    ...byCategory(candidate, table, analysis),
  });

  if (own.scored === 0) return resultAt('raw', 'no_scores');
  if (log.floors.length === 0) return resultAt('raw', 'no_floor');
  if (tasksWithoutFloor.length > 0) return resultAt('raw', 'tasks_without_floor');

  const whole = scoreTable(candidate, floors, analysis);
  const usable = floors.filter((floor) => !floor.obstacle && !brokenLock.includes(floor.name));
  const table = usable.length === floors.length ? whole : usableTable(candidate, usable, whole, analysis);
  const lockBroken = brokenLock.includes(candidate.name);
  if (!table || lockBroken) {
    const obstacle = lockBroken ? undefined : floors.find((floor) => floor.obstacle)?.obstacle;
    const direction = directionOf(liftOver(leading(whole, settings), analysis));
    return { ...resultAt('directional', obstacle ?? 'broken_lock'), direction };
  }
  warn(floorWarnings(floors, usable));

  const lift = liftOver(table, analysis);
  const isPerTask = settings.floor === 'per-task';
  const lead = isPerTask ? liftOver(perTask(table), analysis) : lift;
  const perTaskLift = isPerTask || table.floors.length === 1 ? lead : publishedLift(table, analysis);
  const bound = (candidateFill: number, floorFill: number): Difference => {
    const filled = scoreTable(candidate, usable, analysis, { candidate: candidateFill, floor: floorFill });
    return liftOver(leading(filled, settings), analysis, true);
  };
  const { low, high } = settings.range;
  const complete =
    own.unscoredRows === 0 && usable.every((floor) => floor.attempts.every((all) => all.every(isScored)));
  const liftBounds = complete ? null : { worst: bound(low, high), best: bound(high, low) };
  const doubts = doubtsAbout(candidate, usable, complete, analysis);
  return {
    ...resultAt('lift', null, table),
    direction: directionOf(lead),
    floor: describeBestFloor(table),
    perTaskFloor: describeBestFloor(perTask(table)).score,
    lift,
    perTaskLift,
    liftBounds,
    freeTasks: freeTasks(table, settings),
    sampleSize: corrected ? null : sampleSize(leading(table, settings), analysis),
    doubts,
    meetsBar: clearsBar({ interval: lead, atWorst: liftBounds?.worst, doubts }, settings.bar),
  };
}

/** The table of the usable floors alone, provided that they cover every task and that no stronger floor is lost. */
function usableTable(candidate: Solver, usable: PairedFloor[], whole: ScoreTable, analysis: Analysis) {
  if (uncovered(usable, candidate.tasks.size).length > 0) return undefined;
  const table = scoreTable(candidate, usable, analysis);
  const height = (of: ScoreTable): number => describeBestFloor(leading(of, analysis.settings)).score;
  return height(table) >= height(whole) - 1e-12 ? table : undefined;
}

/** What was done about floors that do not fit a candidate wholly. */
function floorWarnings(floors: readonly PairedFloor[], usable: readonly PairedFloor[]): Warning[] {
  const warnings = usable.flatMap((floor) => {
    const gaps = uncovered([floor], floor.attempts.length).length;
    const bounded = floor.attempts.some((attempts) => attempts.includes(NOT_RUN))
      ? ` A pass must hold with it at its best there, unless ${optionName('subset')} says that they were left out on purpose.`
      : '';
    const message = `${floor.name} has no score on ${countOf(gaps, 'task')}, where the best floor that has one stands in.${bounded}`;
    return gaps === 0 ? [] : [{ code: 'partial_floor', message }];
  });
  const leftOut = floors.filter((floor) => !usable.includes(floor));
  const message = `the lift leaves out ${listSome(leftOut)}: not shown to be from the same pack and window, and no higher than the floors that are.`;
  return [...warnings, ...warningsFrom({ floor_left_out: leftOut.length && message })];
}
