import { compareText } from '@floor/core';
import { type Solver, taskScore } from '@floor/results';
import { type Analysis, clustersIn, sharesOf } from './analysis.js';
import { type Differences, estimateDifference, type IntervalRule, subtract } from './difference.js';
import type { PairedFloor } from './paired-floor.js';
import type { Difference } from './result.js';
import { meanOfKnown, weightedMean } from './samples.js';

export interface FloorScores {
  name: string;
  scores: Float64Array;
}

/** A candidate's score beside each floor's, on the same tasks and with no gaps. */
export interface ScoreTable {
  tasks: readonly string[];
  scores: Float64Array;
  floors: readonly FloorScores[];
  passFail: boolean;
  clusters: readonly string[] | undefined;
  /** Set where benchmarks, and not tasks, have fixed shares of the score. */
  weights: Float64Array | undefined;
}

const PER_TASK = 'per-task floor';
const isNumber = (score: number): boolean => !Number.isNaN(score);
const bestFirst = ({ floors, weights }: Pick<ScoreTable, 'floors' | 'weights'>): FloorScores[] =>
  floors
    .map((floor) => ({ floor, score: floors.length > 1 ? meanOfKnown(floor.scores, weights)! : 0 }))
    .sort((a, b) => b.score - a.score || compareText(a.floor.name, b.floor.name))
    .map(({ floor }) => floor);

/**
 * The table of a candidate's scored tasks, or of all its tasks if `fill` gives the unscored rows a score.
 * Where a floor lacks a task, the best floor that has the task stands in: leaving a strong floor out for one
 * gap would inflate the lift.
 */
export function scoreTable(
  candidate: Solver,
  floors: readonly PairedFloor[],
  analysis: Analysis,
  fill?: { candidate: number; floor: number },
): ScoreTable {
  const tasks = [...candidate.tasks.keys()];
  const scores = Float64Array.from(candidate.tasks.values(), (attempts) =>
    taskScore(attempts, fill?.candidate),
  );
  const weights = sharesOf(tasks, analysis);
  const withGaps = bestFirst({
    weights,
    floors: floors.map(({ name, attempts }) => ({
      name,
      scores: Float64Array.from(attempts, (repeats) => taskScore(repeats, fill?.floor)),
    })),
  });
  const standIn = (place: number): number => withGaps.map((floor) => floor.scores[place]!).find(isNumber)!;
  const whole: ScoreTable = {
    tasks,
    scores,
    floors: withGaps.map(({ name, scores: own }) => ({
      name,
      scores: own.map((score, place) => (isNumber(score) ? score : standIn(place))),
    })),
    passFail: candidate.passFail && floors.every((floor) => floor.passFail),
    clusters: clustersIn(tasks, analysis),
    weights,
  };
  if (scores.every(isNumber)) return whole;
  const scored = selectTasks(
    whole,
    [...tasks.keys()].filter((place) => isNumber(scores[place]!)),
  );
  return { ...scored, weights: sharesOf(scored.tasks, analysis) };
}

/** Some of a table's tasks, each counting equally. */
export function selectTasks(table: ScoreTable, places: readonly number[]): ScoreTable {
  const pick = (scores: Float64Array): Float64Array => Float64Array.from(places, (place) => scores[place]!);
  return {
    tasks: places.map((place) => table.tasks[place]!),
    scores: pick(table.scores),
    floors: table.floors.map(({ name, scores }) => ({ name, scores: pick(scores) })),
    passFail: table.passFail,
    clusters: table.clusters && places.map((place) => table.clusters![place]!),
    weights: undefined,
  };
}

/** The same table with one floor: the best floor score on each task. */
export function perTask(table: ScoreTable): ScoreTable {
  if (table.floors.length === 1) return table;
  const scores = table.scores.map((_, place) =>
    table.floors.reduce((best, floor) => Math.max(best, floor.scores[place]!), -Infinity),
  );
  return { ...table, floors: [{ name: PER_TASK, scores }] };
}

export function describeBestFloor(table: ScoreTable): { name: string; score: number } {
  const { name, scores } = bestFirst(table)[0]!;
  return { name, score: weightedMean(scores, table.weights) };
}

export function differencesFrom(floor: FloorScores, table: ScoreTable): Differences {
  const { passFail, clusters, weights } = table;
  return { values: subtract(table.scores, floor.scores), passFail, clusters, weights };
}

/**
 * The lift over the best of K floors, which is the least of K lifts. It is above a limit only if all of them are,
 * so the low end needs no correction (Berger, 1982). Any one can pull the high end down, so that gets Bonferroni's.
 */
export function liftOver(table: ScoreTable, rule: IntervalRule): Difference {
  const upperTail = 0.025 / table.floors.length;
  const each = bestFirst(table).map((floor) =>
    estimateDifference(differencesFrom(floor, table), { ...rule, upperTail }),
  );
  return each.reduce((lift, { low, high, method, guarded }) => ({
    value: lift.value,
    low: Math.min(lift.low, low),
    high: Math.min(lift.high, high),
    method: low < lift.low ? method : lift.method,
    guarded: low < lift.low ? guarded : lift.guarded,
  }));
}
