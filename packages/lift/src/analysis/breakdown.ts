import { compareText, groupBy } from '@floor/core';
import { type Solver, taskScore } from '@floor/results';
import { boundedMean, detectableDistance, mean, spreadOf, tasksNeeded } from '@floor/stats';
import type { Analysis } from './analysis.js';
import type { CandidateResult, LiftSettings } from './result.js';
import { weightedMean } from './samples.js';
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
  const {
    log: { categories },
    settings,
  } = analysis;
  const none = { categories: [], macroScore: null };
  if (categories.size === 0) return none;
  const scored = Array.from(candidate.tasks, ([task, attempts]) => ({
    task,
    score: taskScore(attempts),
  })).filter(({ score }) => !Number.isNaN(score));
  const groups = [...groupBy(scored.keys(), (place) => categories.get(scored[place]!.task) ?? UNCATEGORISED)];
  if (groups.length < 2 || groups.length > MOST_CATEGORIES) return none;
  groups.sort(([a], [b]) => compareText(a, b));
  const scores = groups.map(([, places]) => places.map((place) => scored[place]!.score));
  const macro = boundedMean(scores.map((values) => ({ values, range: settings.range })));
  return {
    categories: groups.map(([name, places], i) => {
      const part = table && leading(selectTasks(table, places), settings);
      return {
        name,
        tasks: places.length,
        score: mean(scores[i]!),
        floor: part ? describeBestFloor(part) : null,
        lift: part ? liftOver(part, analysis) : null,
      };
    }),
    macroScore: {
      n: scored.length,
      mean: macro.value,
      standardError: scores.every(({ length }) => length > 1) ? macro.standardError : null,
    },
  };
}

export function freeTasks(table: ScoreTable, settings: LiftSettings): CandidateResult['freeTasks'] {
  const best = perTask(table).floors[0]!.scores;
  const free = table.scores.filter((_, place) => best[place]! >= settings.range.high);
  const rest = table.scores.filter((_, place) => best[place]! < settings.range.high);
  return {
    tasks: free.length,
    score: free.length > 0 ? mean(free) : null,
    scoreElsewhere: rest.length > 0 ? mean(rest) : null,
  };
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
  return tasks < Infinity
    ? { detectable: Math.max(...needs.map((each) => each.detectable)), lift, tasksNeeded: tasks }
    : null;
}
