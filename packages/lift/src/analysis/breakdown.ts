import { compareText, groupBy } from '@floor/core';
import { type Solver, taskScore } from '@floor/results';
import { mean, normalQuantile, stratifiedMeans } from '@floor/stats';
import { shapeOfMean } from './difference.js';
import type { CandidateResult, LiftSettings } from './result.js';
import { weightedMean } from './samples.js';
import {
  describeBestFloor,
  differencesFrom,
  liftOver,
  perTask,
  type ScoreTable,
  selectTasks,
} from './score-table.js';

export const MOST_CATEGORIES = 200;
/** Categories are many, so they turn to the normal limit sooner than the lift does. */
const MOST_RESAMPLED_BY_CATEGORY = 2000;
const UNCATEGORISED = '(none)';

/** The table that the leading lift is taken from. */
export const leading = (table: ScoreTable, settings: LiftSettings): ScoreTable =>
  settings.floor === 'per-task' ? perTask(table) : table;

/** A candidate's score in each category, and its lift there if `table` is given. */
export function byCategory(
  candidate: Solver,
  table: ScoreTable | undefined,
  categories: ReadonlyMap<string, string>,
  settings: LiftSettings,
): Pick<CandidateResult, 'categories' | 'macroScore'> {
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
  return {
    categories: groups.map(([name, places], i) => {
      const part = table && leading(selectTasks(table, places), settings);
      return {
        name,
        tasks: places.length,
        score: mean(scores[i]!),
        floor: part ? describeBestFloor(part) : null,
        lift: part ? liftOver(part, { settings, mostResampled: MOST_RESAMPLED_BY_CATEGORY }) : null,
      };
    }),
    macroScore: stratifiedMeans(scores).macro,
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

/**
 * The power analysis of a paired test (Miller, 2024), if further tasks vary as these do. A lift must be shown over
 * every floor, and the hardest to beat need not be the highest: it may be one whose differences vary more.
 */
export function sampleSize(table: ScoreTable, settings: LiftSettings): CandidateResult['sampleSize'] {
  const tests = table.floors.map((floor) => {
    const differences = differencesFrom(floor, table);
    const smallestEffect = (normalQuantile(0.975) + normalQuantile(0.8)) * shapeOfMean(differences).error;
    return { lift: weightedMean(differences.values, table.weights), smallestEffect };
  });
  const observed = tests.reduce((least, { lift }) => Math.min(least, lift), Infinity);
  const hardest = (need: (smallestEffect: number, headStart: number) => number): number =>
    tests.reduce(
      (most, { lift, smallestEffect }) => Math.max(most, need(smallestEffect, lift - observed)),
      0,
    );

  const detectable = hardest((smallestEffect, headStart) => smallestEffect - headStart);
  if (detectable < 1e-12) return null;
  const lift =
    settings.resolve ?? (observed > 1e-9 ? observed : 0.05 * (settings.range.high - settings.range.low));
  const growth = hardest((smallestEffect, headStart) => (smallestEffect / (lift + headStart)) ** 2);
  return { detectable, lift, tasksNeeded: Math.ceil(table.tasks.length * growth) };
}
