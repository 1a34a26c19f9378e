import { countOf, valueAt } from '@floor/core';
import * as z from 'zod';
import { checkFigure } from '../run-log/check-figure.js';
import { ImportedLog } from '../imported-log.js';
import { has, labelsIn, type Format, parseAs, stemOf } from '../format.js';
import { listOf } from './fields.js';

const ids = listOf(z.string());
const reportSchema = z.object({
  total_instances: z.number().optional(),
  resolved_instances: z.number().optional(),
  resolved_ids: ids,
  unresolved_ids: ids,
  empty_patch_ids: ids,
  error_ids: ids,
  infra_failure_ids: ids,
  incomplete_ids: ids,
  submitted_ids: ids,
});

const repositoryOf = (id: string): string => id.replace(/-\d+$/, '').replace('__', '/');

/** The rate over each count of instances, if they differ. */
function ratesOf(resolved: number, counts: Record<string, number>): string | false {
  const rates = Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([name, count]) => `${resolved} of ${count} ${name} (${((100 * resolved) / count).toFixed(1)}%)`);
  return new Set(Object.values(counts)).size > 1 && rates.join(', ');
}

/** The run report of SWE-bench's harness. */
export const sweBench: Format = {
  detect: ({ content }) => Array.isArray(valueAt(content, 'resolved_ids')) && has(content, 'unresolved_ids'),

  read(source, context) {
    const report = parseAs(reportSchema, source, 'SWE-bench');
    const log = new ImportedLog(source.file, 'SWE-bench');
    log.scoredBy = 'resolved';
    // The lists overlap, and a later one here overrides an earlier one. A text is why there is no score.
    const lists: [string[], number | string][] = [
      [report.incomplete_ids, 'not submitted'],
      [report.error_ids, 0],
      [report.unresolved_ids, 0],
      [report.infra_failure_ids, 'infrastructure failure'],
      [report.empty_patch_ids, 0],
      [report.resolved_ids, 1],
    ];
    const outcomes = new Map(lists.flatMap(([list, outcome]) => list.map((id) => [id, outcome] as const)));
    // A run on part of a data set lists as submitted all the predictions, those outside the part too.
    const unrun = report.submitted_ids.filter((id) => !outcomes.has(id));
    const isPart = outcomes.size + unrun.length > (report.total_instances ?? Infinity);
    if (!isPart) for (const id of unrun) outcomes.set(id, 'no result');

    for (const [id, outcome] of outcomes) {
      const result = typeof outcome === 'number' ? { score: outcome } : { score: null, error: outcome };
      const labels = labelsIn(context, { category: repositoryOf(id) });
      // The harness counts an empty patch as unresolved without running it.
      log.rows.push({ task_id: id, solver: stemOf(source.file), ...result, ...labels, noopPasses: false });
    }

    const resolved = report.resolved_instances ?? report.resolved_ids.length;
    const total = Math.max(outcomes.size, report.total_instances ?? 0);
    const graded = log.rows.filter((row) => row.score !== null).length;
    const submitted = outcomes.size - report.incomplete_ids.length;
    const rates = ratesOf(resolved, { graded, submitted, 'in all': total });
    const errors = report.error_ids.filter((id) => outcomes.get(id) === 0).length;
    const outside = isPart && unrun.length && countOf(unrun.length, 'prediction');
    log.warn({
      outside_run: outside && `${outside} for instances outside this run left out.`,
      denominator: rates && `resolved ${rates}. The score is of those graded; the low bound is of all.`,
      errors_as_failures:
        errors &&
        `${countOf(errors, 'instance')} ended in an error, as when a patch does not apply. Each counts as unresolved, as in SWE-bench.`,
    });
    log.expectCount(total, 'instance');
    checkFigure(log, report.total_instances && resolved / report.total_instances);
    return log;
  },
};
