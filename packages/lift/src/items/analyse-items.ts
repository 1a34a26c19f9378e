import {
  checkOptions,
  compareText,
  countOf,
  type GivenOptions,
  listSome,
  optionName,
  refuse,
  type Warning,
  warningsFrom,
} from '@floor/core';
import {
  CONTEXT_KEYS,
  type LogInput,
  type Matrix,
  matrixOf,
  openLog,
  type ReadLogsOptions,
  tasksOf,
} from '@floor/results';
import { cronbachAlpha } from '@floor/stats';
import { meanOfKnown } from '../analysis/samples.js';
import { type Benchmark, benchmarksOf } from '../compare/benchmarks.js';
import { refuseTooLarge } from '../compare/lay-out.js';
import { compareOptions } from '../compare/options.js';
import { type Item, type Join, joinItems } from './join.js';
import { reranked, resolution, type Scored } from './rankings.js';
import { rescore } from './rescore.js';
import type { ItemsResult, Suspect } from './result.js';
import { type Votes, votesOn } from './votes.js';

/** With fewer systems, one's slip is half of the votes. */
const FEWEST_SYSTEMS = 3;

const { scale, lowerIsBetter, benchmarkScale, lowerIsBetterIn } = compareOptions;

/** The options of `analyseItems`, besides those that say how a log is read. @internal */
export const itemsOptions = { scale, lowerIsBetter, benchmarkScale, lowerIsBetterIn };

/** How the scores are read, and the benchmark that they are of. */
export interface ItemsOptions extends GivenOptions<typeof itemsOptions>, ReadLogsOptions {
  benchmark?: readonly Item[] | undefined;
  /** A person chose the benchmark's keys, so they stand however few systems agree. */
  reviewed?: boolean | undefined;
}

const shareOf = (score: number, { scale, lowerIsBetter }: Benchmark): number =>
  (lowerIsBetter ? scale.high - score : score - scale.low) / (scale.high - scale.low);

/** For each task, how many systems have a score, and the sum of their scores. */
function tally(systems: readonly Scored[]): { ran: Float64Array; solved: Float64Array } {
  const ran = new Float64Array(systems[0]!.scores.length);
  const solved = ran.slice();
  for (const { scores } of systems) {
    for (let task = 0; task < ran.length; task++) {
      if (Number.isNaN(scores[task])) continue;
      ran[task]!++;
      solved[task]! += scores[task]!;
    }
  }
  return { ran, solved };
}

function suspectOf(
  id: string,
  { key, wrong: [top] }: Votes,
  counts: Pick<Suspect, 'solved' | 'ran'>,
  item: Item | undefined,
  join: Join | undefined,
): Suspect {
  const suspect = { id, suggested: top?.pick ?? null, key: key ?? null, votes: top?.votes ?? 0, ...counts };
  if (!item) return suspect;
  const { position, question, options } = item;
  const suggested = (top && join?.placeOf?.(top.pick, item)) ?? null;
  return { ...suspect, item: { position, question, options, key: item.key, suggested } };
}

function warningsOn(log: Matrix, result: ItemsResult, hasPicks: boolean, join: Join | undefined): Warning[] {
  const { systems, tasks, ranking } = result;
  const partial = ranking.filter((system) => system.tasks < tasks);
  return warningsFrom({
    too_few_systems:
      systems < FEWEST_SYSTEMS &&
      `With ${countOf(systems, 'system')}, Floor cannot tell a wrong key from a hard question, or how reliable the set is. That takes at least ${FEWEST_SYSTEMS}.`,
    no_picks:
      !hasPicks &&
      `The logs do not say which wrong answers were given, so suspects go by how few solve them. Name such a column with ${optionName('pickKey')}.`,
    missing_tasks:
      partial.length > 0 &&
      `Some tasks have no score for ${listSome(partial)}. Those count as no failure, so the scores are of different tasks.`,
    keys_differ:
      log.rekeyed.size > 0 &&
      `The logs have different keys for ${countOf(log.rekeyed.size, 'task')}, as with shuffled options, so picks on those are not compared.`,
    unknown_notation:
      join &&
      !join.placeOf &&
      "The logs' answers cannot be matched to the benchmark's options, so no pick is scored under its keys.",
  });
}

/**
 * What several systems' results say of a benchmark's items: which are free or dead, which keys to check, and how well
 * the set tells systems apart. Suspects are ranked by the votes for the commonest wrong answer, less those for the key.
 *
 * @example
 * const { allSolve, reliability, suspects } = analyseItems(rows); // rows of task_id, solver, score and pick
 * suspects[0]; // { id: 'virology-12', suggested: 'B', key: 'D', votes: 14, solved: 0, ran: 14 }
 */
export function analyseItems(input: LogInput, given: ItemsOptions = {}): ItemsResult {
  const { options, warnings } = checkOptions(itemsOptions, given, [...CONTEXT_KEYS, 'benchmark', 'reviewed']);
  const source = openLog(input, given);
  const log = matrixOf(source.rows);
  const solvers = log.candidates.toSorted((a, b) => compareText(a.name, b.name));
  const design = { log, systems: solvers, tasks: tasksOf(solvers) };
  refuseTooLarge(design);
  const benchmarks = benchmarksOf(design, source, options);
  const tasks = benchmarks.flatMap((benchmark) => benchmark.tasks);
  const systems = solvers
    .flatMap((solver, at) => {
      const scores = new Float64Array(tasks.length);
      let task = 0;
      for (const benchmark of benchmarks)
        for (const score of benchmark.systems[at]!.scores) scores[task++] = shareOf(score, benchmark);
      const score = meanOfKnown(scores);
      return score === null ? [] : { solver, name: solver.name, scores, score };
    })
    .sort((a, b) => b.score - a.score);
  if (systems.length === 0)
    refuse('too_few_systems', 'No system but a floor has a score.', { option: 'solverKey' });

  const { ran, solved } = tally(systems);
  const votes = benchmarks.flatMap((benchmark) =>
    benchmark.tasks.map((task) => votesOn(task, solvers, (score) => shareOf(score, benchmark) > 0.5, log)),
  );
  const keys = votes.map(({ key }) => key);
  const join = given.benchmark && joinItems(tasks, keys, given.benchmark);
  const isShared = (at: number): boolean => ran[at]! >= Math.min(2, systems.length);
  const isFree = tasks.map((_, at) => isShared(at) && solved[at] === ran[at]);
  const isDead = tasks.map((_, at) => isShared(at) && solved[at] === 0);
  const isSuspect = tasks.map((_, at) => 2 * solved[at]! < ran[at]!);
  const bySolvers = new Array<number>(systems.length + 1).fill(0);
  for (const count of solved) bySolvers[Math.round(count)]!++;

  const clusters =
    log.clusters.size > 0 ? tasks.map((task) => log.clusters.get(task) ?? Symbol()) : undefined;
  const suspects = tasks.flatMap((id, at) =>
    isSuspect[at]
      ? suspectOf(id, votes[at]!, { solved: solved[at]!, ran: ran[at]! }, join?.items[at], join)
      : [],
  );
  suspects.sort((a, b) => b.votes - b.solved - (a.votes - a.solved) || b.ran - b.solved - (a.ran - a.solved));
  const result: ItemsResult = {
    format: 'floor-items/1',
    verdict: 'MEASURED',
    tasks: tasks.length,
    systems: systems.length,
    allSolve: isFree.filter(Boolean).length,
    noneSolve: isDead.filter(Boolean).length,
    bySolvers,
    reliability: systems.length < FEWEST_SYSTEMS ? null : cronbachAlpha(systems.map(({ scores }) => scores)),
    ...resolution(systems, clusters),
    ranking: systems.map(({ name, scores, score }) => ({
      name,
      tasks: scores.filter((each) => !Number.isNaN(each)).length,
      score,
    })),
    rest: reranked(systems, (at) => !isFree[at] && !isDead[at]),
    withoutSuspects: reranked(systems, (at) => !isSuspect[at]),
    rescored: join ? rescore(systems, tasks, votes, join, given.reviewed ?? false) : null,
    suspects,
    warnings: [],
  };
  const hasPicks =
    suspects.length === 0 || log.rekeyed.size > 0 || votes.some(({ wrong }) => wrong.length > 0);
  return {
    ...result,
    warnings: [...warningsOn(log, result, hasPicks, join), ...warnings, ...source.warnings],
  };
}
