import { groupBy, listSome } from '@floor/core';
import { sum } from '@floor/stats';
import { commonestAnswers, foldAnswer } from '../answers.js';
import { type ImportedLog, solversOf } from '../imported-log.js';
import type { ResultRow } from '../row.js';
import { whyNoFloor, whyNoKey } from './answer-key.js';
import type { RunLog } from './run-log.js';

// With more distinct answers than this they are free text, and only the best is worth showing.
const MOST_CONSTANTS = 10;
const LONGEST_NAME = 24;

/** A floor's score on each task. */
type Scores = Map<string, number>;

const scoresBy = (rows: readonly ResultRow[], key: 'chance' | 'noopPasses'): Scores =>
  new Map(rows.flatMap((row) => (row[key] === undefined ? [] : [[row.task_id, Number(row[key])]])));

/**
 * A constant answer passes where the key accepts it, and where the tool's own scorer was seen to. Where it is not
 * among a task's options, it guesses.
 */
function constantScores(rows: readonly ResultRow[], constant: string): Scores {
  const folded = foldAnswer(constant);
  const isIt = (answer?: string): boolean => answer !== undefined && foldAnswer(answer) === folded;
  const scores: Scores = new Map();
  for (const { task_id, targets, answer, score, options, chance = 0 } of rows) {
    const otherwise = options && !options.some(isIt) ? chance : 0;
    const seen = targets?.some(isIt) ? 1 : isIt(answer) ? (score ?? 0) : otherwise;
    scores.set(task_id, Math.max(seen, scores.get(task_id) ?? 0));
  }
  return scores;
}

/** The floors of one benchmark. Where it is not `alone`, they get names that the others can share. */
function floorsOf(
  rows: readonly ResultRow[],
  keyed: readonly ResultRow[],
  more: { alone: boolean; otherAnswers: string[] },
): Map<string, Scores> {
  const answers = commonestAnswers(
    new Map(keyed.map(({ task_id, targets }) => [task_id, targets!])).values(),
  );
  const isFew =
    answers.length > 0 &&
    answers.length <= MOST_CONSTANTS &&
    answers.every(({ length }) => length <= LONGEST_NAME);
  const listed = isFew && more.alone ? new Set([...answers, ...more.otherAnswers]) : [];
  const floors = new Map(
    Array.from(listed, (answer) => [`floor:always-${answer}`, constantScores(keyed, answer)]),
  );

  // A lenient scorer may give more to a reply that no key lists, so the commonest passing reply is tried too.
  const passing = keyed.flatMap(({ answer, score }) => (answer !== undefined && score ? [[answer]] : []));
  const total = (scores: Scores): number => sum([...scores.values()]);
  const [best] = [...answers.slice(0, 1), ...commonestAnswers(passing).slice(0, 1)]
    .map((answer) => constantScores(keyed, answer))
    .sort((a, b) => total(b) - total(a));
  if (best && [...floors.values()].every((scores) => total(scores) < total(best)))
    floors.set('floor:constant', best);

  // Where all tasks have the same few options, the best constant is at least as good as chance.
  if (!isFew) floors.set('floor:chance', scoresBy(rows, 'chance'));
  return floors.set('floor:noop', scoresBy(rows, 'noopPasses'));
}

/** Each benchmark's rows, those of them that have a real answer key, and why there are none if so. */
function benchmarksOf(logs: readonly ImportedLog[]) {
  const parts = logs.flatMap((log) => {
    const noFloor = whyNoFloor(log);
    return [...groupBy(log.rows, (row) => row.benchmark)].map(([name, rows]) => ({
      log,
      name,
      rows,
      noFloor,
    }));
  });
  // One model's log may not show what another's does, such as that the metric gives partial credit.
  return [...groupBy(parts, ({ name }) => name)].map(([name, own]) => {
    const all = own.flatMap((part) => part.rows);
    const noFloor = own.find((part) => part.noFloor)?.noFloor;
    const reason = noFloor ?? whyNoKey(all, own.find(({ log }) => log.keyDoubt)?.log.keyDoubt);
    const keyed = reason ? [] : all.filter(({ targets }) => targets?.length);
    const otherAnswers = own.flatMap(({ log }) => log.otherAnswers);
    return { name, label: name ?? own[0]!.log.file, reason, rows: noFloor ? [] : all, keyed, otherAnswers };
  });
}

/** The floors that follow from the logs' answer keys: constant answers, chance, and doing nothing. One that was run stands as it is. */
export function deriveFloors(
  logs: readonly ImportedLog[],
  wasAsked = false,
): Pick<RunLog, 'rows' | 'warnings'> {
  const hasKey = ({ targets, chance, noopPasses }: ResultRow): boolean =>
    (targets ?? chance ?? noopPasses) !== undefined;
  if (!wasAsked && !logs.some(({ rows }) => rows.some(hasKey))) return { rows: [], warnings: [] };
  const wereRun = new Set(logs.flatMap(({ rows }) => solversOf(rows)));
  const benchmarks = benchmarksOf(logs);
  const withKeys = benchmarks.filter(({ keyed }) => keyed.length > 0).length;
  const derived = benchmarks.map(({ name: benchmark, rows, keyed, otherAnswers }) =>
    [...floorsOf(rows, keyed, { alone: withKeys <= 1, otherAnswers })]
      .filter(([solver]) => !wereRun.has(solver))
      .flatMap(([solver, scores]) =>
        Array.from(scores, ([task_id, score]) => ({ task_id, solver, score, benchmark, derived: true })),
      ),
  );

  const lacking = benchmarks.filter(({ reason }, at) => wasAsked && derived[at]!.length === 0 && reason);
  const warnings = [...groupBy(lacking, ({ reason }) => reason!)].map(([reason, alike]) => ({
    code: 'no_targets',
    message: `No floor could be derived for ${listSome(alike.map(({ label }) => label))}: ${reason}.`,
  }));
  return { rows: derived.flat(), warnings };
}
