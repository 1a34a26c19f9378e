import { compareText, groupBy } from '@floor/core';
import { isScored, type Solver, taskScore } from '@floor/results';
import { boundedMean, detectableDistance, mean, spreadOf, tasksNeeded } from '@floor/stats';
import type { Analysis } from './analysis.js';
import type { CandidateResult, LiftSettings } from './result.js';
import { meanOfKnown, weightedMean } from './samples.js';
import {
  describeBestFloor,
  gainsOver,
  liftOver,
  perTask,
  type ScoreTable,
  selectTasks,
} from './score-table.js';

export const MOST_CATEGORIES = 200;
const UNCATEGORISED = '(none)';

/** The table that the leading lift is taken from. */
export const leading = (table: ScoreTable, settings: LiftSettings): ScoreTable =>
  settings.floor === 'per-task' ? perTask(table) : table;

/** A candidate's score in each category, and its lift there if `table` is given. */
export function byCategory(
  candidate: Solver,
  table: ScoreTable | undefined,
  analysis: Analysis,
): Pick<CandidateResult, 'categories' | 'macroScore'> {
  const [{ categories }, { settings }] = [analysis.log, analysis];
  const none = { categories: [], macroScore: null };
  if (categories.size === 0) return none;
  const scored = [...candidate.tasks].filter(([, attempts]) => attempts.some(isScored));
  const groups = [...groupBy(scored.keys(), (place) => categories.get(scored[place]![0]) ?? UNCATEGORISED)];
  if (groups.length < 2 || groups.length > MOST_CATEGORIES) return none;
  groups.sort(([a], [b]) => compareText(a, b));
  const scores = groups.map(([, places]) => places.map((place) => taskScore(scored[place]![1])));
  const macro = boundedMean(scores.map((values) => ({ values, range: settings.range })));
  const parts = groups.map(([name, places], i) => {
    const part = table && leading(selectTasks(table, places), settings);
    const [floor, lift] = part ? [describeBestFloor(part), liftOver(part, analysis)] : [null, null];
    return { name, tasks: places.length, score: mean(scores[i]!), floor, lift };
  });
  const standardError = scores.every(({ length }) => length > 1) ? macro.standardError : null;
  return { categories: parts, macroScore: { n: scored.length, mean: macro.value, standardError } };
}

export function freeTasks(table: ScoreTable, settings: LiftSettings): CandidateResult['freeTasks'] {
  const best = perTask(table).floors[0]!.scores;
  const free = table.scores.filter((_, place) => best[place]! >= settings.range.high);
  const rest = table.scores.filter((_, place) => best[place]! < settings.range.high);
  return { tasks: free.length, score: meanOfKnown(free), scoreElsewhere: meanOfKnown(rest) };
}

/** What further tasks like these would show. A lift must be shown over every floor, and the hardest to beat need not be the highest. */
export function sampleSize(table: ScoreTable, analysis: Analysis): CandidateResult['sampleSize'] {
  const { resolve, range } = analysis.settings;
  const width = range.high - range.low;
  const best = describeBestFloor(table).score;
  const observed = weightedMean(table.scores, table.weights) - best;
  const lift = resolve ?? (observed > 1e-9 ? observed : 0.05 * width);
  const needs = table.floors.map((floor) => {
    const spread = spreadOf(gainsOver(floor, table, analysis));
    const headStart = best - weightedMean(floor.scores, table.weights);
    const detectable = detectableDistance(() => spread, table.tasks.length, width) ?? width;
    return { detectable: detectable - headStart, tasks: tasksNeeded(spread, lift + headStart) ?? Infinity };
  });
  const tasks = Math.max(...needs.map((each) => each.tasks));
  const detectable = Math.max(...needs.map((each) => each.detectable));
  return tasks < Infinity ? { detectable, lift, tasksNeeded: tasks } : null;
}
