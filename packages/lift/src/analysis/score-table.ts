import { compareText } from '@floor/core';
import { type Solver, taskScore } from '@floor/results';
import {
  bootstrapMeans,
  boundedMean,
  type BoundedSample,
  guardInterval,
  percentileInterval,
  seeded,
} from '@floor/stats';
import { type Analysis, samplesOf, weightsOf } from './analysis.js';
import type { PairedFloor } from './paired-floor.js';
import type { Difference } from './result.js';
import { meanOfKnown, weightedMean } from './samples.js';

export interface FloorScores {
  name: string;
  scores: Float64Array;
}

/** A candidate's score beside each floor's, on the same tasks and with no gaps. */
export interface ScoreTable {
  name: string;
  tasks: readonly string[];
  scores: Float64Array;
  floors: readonly FloorScores[];
  /** Set where tasks do not count equally. */
  weights: Float64Array | undefined;
}

/** With more tasks, a bootstrap is slow and gives Student's interval. */
const MOST_RESAMPLED = 5000;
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
  const weights = weightsOf(tasks, analysis);
  const scoresOf = ({ name, attempts }: PairedFloor): FloorScores => ({
    name,
    scores: Float64Array.from(attempts, (repeats) => taskScore(repeats, fill?.floor)),
  });
  const withGaps = bestFirst({ weights, floors: floors.map(scoresOf) });
  const standIn = (score: number, place: number): number =>
    isNumber(score) ? score : withGaps.map((floor) => floor.scores[place]!).find(isNumber)!;
  const filled = withGaps.map((floor) => ({ ...floor, scores: floor.scores.map(standIn) }));
  const whole = { name: candidate.name, tasks, scores, floors: filled, weights };
  if (scores.every(isNumber)) return whole;
  const places = [...tasks.keys()].filter((place) => isNumber(scores[place]!));
  const scored = selectTasks(whole, places);
  return { ...scored, weights: weightsOf(scored.tasks, analysis) };
}

/** Some of a table's tasks, each counting equally. */
export function selectTasks(table: ScoreTable, places: readonly number[]): ScoreTable {
  const pick = (scores: Float64Array): Float64Array => Float64Array.from(places, (place) => scores[place]!);
  return {
    name: table.name,
    tasks: places.map((place) => table.tasks[place]!),
    scores: pick(table.scores),
    floors: table.floors.map(({ name, scores }) => ({ name, scores: pick(scores) })),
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

export function gainsOver(floor: FloorScores, table: ScoreTable, analysis: Analysis): BoundedSample[] {
  const { name, tasks, scores: values, weights } = table;
  return samplesOf(tasks, { values, baseline: floor.scores, weights, of: [name, floor.name] }, analysis);
}

/**
 * The lift over the best of K floors, which is the least of K lifts. It is above a limit only if all of them are,
 * so the low end needs no correction (Berger, 1982).
 */
export function liftOver(table: ScoreTable, analysis: Analysis, exact = false): Difference {
  const gains = bestFirst(table).map((floor) => gainsOver(floor, table, analysis));
  const each = gains.map((samples) => boundedMean(samples, { exact }));
  const { low, method, guarded } = each.reduce((lowest, lift) => (lift.low < lowest.low ? lift : lowest));
  return { value: each[0]!.value, low, high: each[0]!.high, method, guarded };
}

/** The lift over each task's best floor, with the percentile bootstrap that Honesty.tools published for it. */
export function publishedLift(table: ScoreTable, analysis: Analysis): Difference {
  const { scores, floors, weights } = perTask(table);
  const { seed, resamples, clustered } = analysis.settings;
  const lift = liftOver({ ...table, floors }, analysis);
  if (weights || analysis.labels || clustered || scores.length > MOST_RESAMPLED) return lift;
  const gains = scores.map((score, task) => Number((score - floors[0]!.scores[task]!).toFixed(12)));
  const resampled = percentileInterval(bootstrapMeans(gains, resamples, seeded(seed)));
  const ends = guardInterval(resampled, gainsOver(floors[0]!, table, analysis));
  const guarded = ends.low < resampled.low || ends.high > resampled.high;
  return { value: lift.value, ...ends, method: 'bootstrap', guarded };
}
