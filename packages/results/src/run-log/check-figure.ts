import { countOf, groupBy, toNumber } from '@floor/core';
import { mean, sum } from '@floor/stats';
import type { ImportedLog } from '../imported-log.js';
import type { ResultRow } from '../row.js';

/** A way in which a tool's figure may differ from Floor's, and the figure that it would give. */
export type Explanation = readonly [reason: string, figure: number | null];

const scoresOf = (rows: readonly ResultRow[]): number[] => rows.flatMap(({ score }) => score ?? []);
const meanOrNull = (values: readonly number[]): number | null => (values.length > 0 ? mean(values) : null);

/** The mean over scored tasks, once the repeats of each are reduced to one score. */
export function figureOf(
  rows: readonly ResultRow[],
  reduce = (scores: number[]) => mean(scores),
): number | null {
  const tasks = [...groupBy(rows, ({ solver, task_id }) => `${solver}\n${task_id}`).values()].map(scoresOf);
  return meanOrNull(tasks.filter((scores) => scores.length > 0).map((scores) => reduce(scores)));
}

/** Tools round, and reports show three decimals. */
const agree = (reported: number | null, figure: number | null): boolean =>
  reported !== null &&
  figure !== null &&
  Math.abs(reported - figure) <= 5.01e-4 * Math.max(1, Math.abs(reported));

function usualExplanations(rows: readonly ResultRow[]): Explanation[] {
  const scores = scoresOf(rows);
  const unscored = countOf(rows.length - scores.length, 'unscored row');
  return [
    ['the tool averages rows, and Floor tasks', meanOrNull(scores)],
    [`the tool counts ${unscored} as 0`, sum(scores) / rows.length],
    ['the tool gives a percentage', (100 * sum(scores)) / scores.length],
  ];
}

type Check = ImportedLog['checks'][number];

/** `cause` is what would explain a difference. */
function withStatus(check: Omit<Check, 'status' | 'reason'>, cause: string | null): Check {
  const { reported, imported } = check;
  if (reported === null)
    return { ...check, status: 'unchecked', reason: 'the files hold no figure of their own' };
  if (agree(reported, imported)) return { ...check, status: 'agrees', reason: null };
  return { ...check, status: cause === null ? 'differs' : 'explained', reason: cause };
}

/** Holds the figure that a tool reports against Floor's from the same rows, and records how they stand. */
export function checkFigure(
  log: ImportedLog,
  given: unknown,
  more: { metric?: string; rows?: readonly ResultRow[]; explanations?: readonly Explanation[] } = {},
): void {
  const { metric = log.scoredBy, rows = log.rows, explanations = [] } = more;
  const reported = toNumber(given) ?? null;
  const check = { rows, benchmark: log.benchmark ?? null, metric, reported, imported: figureOf(rows) };
  const fitting = [...explanations, ...usualExplanations(rows)].find(([, figure]) => agree(reported, figure));
  log.checks.push(withStatus(check, fitting?.[0] ?? (log.cutOff ? 'the log is cut off' : null)));
}

/**
 * Checks a tool's figure for a group of benchmarks, which it weighs by size or equally. If equally, and the group
 * `isWholeRun`, each gets that share of the overall score.
 */
export function checkGroup(
  members: readonly ImportedLog[],
  group: { name: string; reported: unknown; isWholeRun: boolean },
): void {
  const reported = toNumber(group.reported);
  const last = members.at(-1);
  if (!last || members.length < 2 || reported === undefined) return;
  const rows = members.flatMap((log) => log.rows);
  const pooled = meanOrNull(scoresOf(rows));
  const macro = meanOrNull(members.flatMap((log) => figureOf(log.rows) ?? []));
  const off = (figure: number | null): number => Math.abs((figure ?? Infinity) - reported);
  const isMacro = off(macro) < off(pooled) - 1e-9;
  const imported = isMacro ? macro : pooled;
  const check = { rows, benchmark: group.name, metric: last.scoredBy, reported, imported };
  last.checks.push(withStatus(check, members.some((log) => log.cutOff) ? 'a log is cut off' : null));
  if (isMacro && agree(reported, imported) && group.isWholeRun)
    for (const log of members) log.share = 1 / members.length;
}
