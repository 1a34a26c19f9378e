import { groupBy, optionName, type Warning } from '@floor/core';
import { type ImportedLog, solversOf } from '../imported-log.js';
import type { Doubt, FigureCheck } from './run-log.js';
import type { ResultRow } from '../row.js';

/** The logs' checks, under their solvers' final names. */
export const checksOf = (logs: readonly ImportedLog[]): FigureCheck[] =>
  logs.flatMap(({ file, tool, checks }) =>
    checks.map(({ rows, ...check }) => ({ file, tool, solver: solversOf(rows).join(', '), ...check })),
  );

const about = (rows: readonly ResultRow[], doubt: Warning): Doubt[] =>
  solversOf(rows).map((solver) => ({ solver, ...doubt }));

function unexplainedFigures({ file, tool, checks }: ImportedLog): Doubt[] {
  return checks
    .filter(({ status }) => status === 'differs')
    .flatMap(({ rows, benchmark, metric, reported, imported }) => {
      const subject = solversOf(rows).join(', ') + (benchmark === null ? '' : ` on ${benchmark}`);
      const figures = `${tool} reports ${metric} ${reported!.toFixed(3)} for ${subject}, but its rows give ${imported?.toFixed(3) ?? 'no score'}`;
      const message = `${file}: ${figures}. Floor cannot explain the difference, so the log supports no pass.`;
      return about(rows, { code: 'figure_differs', message });
    });
}

/** The rows of the tasks that are scored in more than one way, and those ways. A tool is held only against itself. */
function scoredUnlike(
  logs: readonly ImportedLog[],
  wayOf: (log: ImportedLog, row: ResultRow) => string | undefined,
): { rows: ResultRow[]; ways: string }[] {
  // Most logs have one way, and need not be grouped by task.
  const all = new Set<string | undefined>();
  for (const log of logs) for (const row of log.rows) all.add(wayOf(log, row));
  all.delete(undefined);
  if (all.size < 2) return [];
  const known = logs.flatMap((log) =>
    log.rows
      .filter((row) => row.score !== null && wayOf(log, row) !== undefined)
      .map((row) => ({ log, row })),
  );
  const waysIn = (some: typeof known): Set<unknown> => new Set(some.map(({ log, row }) => wayOf(log, row)));
  const mixed = [...groupBy(known, ({ log, row }) => `${log.tool}\n${row.task_id}`).values()].filter(
    (task) => waysIn(task).size > 1,
  );
  const byWays = groupBy(mixed, (task) => [...waysIn(task)].sort().join('; '));
  return [...byWays].map(([ways, tasks]) => ({ ways, rows: tasks.flat().map(({ row }) => row) }));
}

/** A difference on one task means nothing if its two scores measure different things, and nor does their mean. */
function mixedMetrics(logs: readonly ImportedLog[]): Doubt[] {
  const ofTools = scoredUnlike(logs, ({ tool, scoredBy }) => (tool === 'table' ? undefined : scoredBy));
  const ofTables = scoredUnlike(logs, (_, { metric, derived }) => (derived ? undefined : metric));
  const ofRuns = scoredUnlike(logs, ({ scorerRevision }) => scorerRevision?.toString());
  const doubts = (found: typeof ofTools, code: string, by: string, remedy: string): Doubt[] =>
    found.flatMap(({ rows, ways }) => {
      const message = `The same tasks are scored by different ${by} (${ways}), so the logs support no pass. ${remedy}`;
      return about(rows, { code, message });
    });
  const byColumn = `Score all by one, or if all have each, name their column with ${optionName('benchmarkKey')}.`;
  const again = 'Add to the older log with `floor run`, which scores its replies again.';
  return [
    ...doubts(ofTools, 'metrics_differ', 'metrics', `${optionName('scoreKey')} chooses one that all have.`),
    ...doubts(ofTables, 'metrics_differ', 'metrics', byColumn),
    ...doubts(ofRuns, 'scorer_revisions_differ', 'revisions of the scorers', again),
  ];
}

/** All that stands between a solver's logs and a pass. */
export const doubtsAbout = (logs: readonly ImportedLog[]): Doubt[] => [
  ...logs.flatMap(unexplainedFigures),
  ...mixedMetrics(logs),
  ...logs.flatMap(({ file, rows, doubts }) =>
    doubts.flatMap(({ code, message }) =>
      about(rows, { code, message: `${file}: ${message} The log supports no pass.` }),
    ),
  ),
];
