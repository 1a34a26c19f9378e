import {
  compareText,
  countOf,
  distinct,
  groupBy,
  listSome,
  optionName,
  quote,
  refuse,
  type Warning,
  warningsFrom,
} from '@floor/core';
import { mean, rankCorrelation } from '@floor/stats';
import type { BenchmarkRow } from './benchmark/benchmark.js';
import type { Certification } from './certificate/schema.js';
import type { TaskScore } from './options.js';

type RankFidelity = NonNullable<Certification['rankFidelity']>;

/** Whether the kept rows rank solvers as the source does. Repeats are averaged, and an unscored task is left out. */
export function rankFidelity(
  log: readonly TaskScore[],
  source: readonly BenchmarkRow[],
  kept: readonly BenchmarkRow[],
): { rankFidelity: RankFidelity; warnings: Warning[] } {
  const [sourceIds, keptIds] = [new Set(distinct(source, 'id')), new Set(distinct(kept, 'id'))];
  const usable = log.filter(({ task_id, score }) => score !== null && sourceIds.has(String(task_id)));
  if (usable.length === 0) {
    const message = `No scored task of ${optionName('scores')} has the id of a row. Its ids begin ${listSome(log.slice(0, 3).map(({ task_id }) => quote(task_id)))}, and the rows' begin ${listSome([...sourceIds].slice(0, 3).map(quote))}.`;
    refuse('no_shared_tasks', message, { option: 'idKey' });
  }

  const solvers = [...groupBy(usable, ({ solver }) => solver)]
    .map(([name, rows]) => {
      const tasks = [...groupBy(rows, ({ task_id }) => String(task_id))];
      const meanOf = (some: typeof tasks): number =>
        mean(some.map(([, runs]) => mean(runs.map((run) => run.score!))));
      const staying = tasks.filter(([id]) => keptIds.has(id));
      return {
        name,
        tasks: tasks.length,
        source: meanOf(tasks),
        kept: staying.length > 0 ? meanOf(staying) : null,
      };
    })
    .sort((a, b) => b.source - a.source || compareText(a.name, b.name));
  const ranked = solvers.filter(({ name, kept: score }) => score !== null && !name.startsWith('floor:'));
  const correlation = rankCorrelation(
    ranked.map((solver) => solver.source),
    ranked.map((solver) => solver.kept!),
  );

  const unused = log.length - usable.length;
  const message = `${countOf(unused, 'record')} of ${optionName('scores')} had no score or no matching row, and were left out of the ranking.`;
  const warnings = warningsFrom({ scores_left_out: unused > 0 && message });
  return { rankFidelity: { solvers, correlation }, warnings };
}
