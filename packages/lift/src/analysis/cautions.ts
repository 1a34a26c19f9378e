import { countOf, groupBy, listSome, quote, type Warning, withThousands } from '@floor/core';
import { MOST_CATEGORIES } from './breakdown.js';
import type { Analysis } from './candidate.js';
import type { Solver } from './log-index.js';
import type { CandidateResult, FloorResult } from './result.js';

const FEW_UNITS = 50;
const NO_OP = /^floor:(no[-_]?op|empty|(do[-_])?nothing)$/i;

const names = (solvers: readonly { name: string }[]): string => listSome(solvers.map(({ name }) => name));

function lacksHash(solver: Solver): boolean {
  for (const attempts of solver.tasks.values()) {
    if (attempts.some(({ pack, score }) => pack === undefined && score !== null)) return true;
  }
  return false;
}

/** What a reader should know about the log as a whole. */
export function cautions(
  { log, settings, options, remarks }: Analysis,
  floors: readonly FloorResult[],
  candidates: readonly CandidateResult[],
): Warning[] {
  const warnings: Warning[] = [];
  const warn = (code: string, message: string): void => void warnings.push({ code, message });
  const solvers = [...log.candidates, ...log.floors];

  for (const { name, tasks, scored, rows, unscoredRows } of [...candidates, ...floors]) {
    if (unscoredRows === 0) continue;
    const repeats =
      rows > tasks ? `, and ${withThousands(rows - unscoredRows)} of ${countOf(rows, 'row')}` : '';
    warn('unscored_tasks', `${name}: ${withThousands(scored)} of ${withThousands(tasks)} scored${repeats}.`);
  }
  for (const [message, alike] of groupBy(remarks, (remark) => remark.message)) {
    warn(alike[0]!.code, `For ${listSome(alike.map(({ candidate }) => candidate))}, ${message}`);
  }
  for (const { name, models } of solvers.filter((solver) => solver.models.size > 1)) {
    warn('model_changed', `The model behind ${name} changes within the log: ${listSome([...models])}.`);
  }
  const floorTasks = new Set(log.floors.flatMap((floor) => [...floor.tasks.keys()]));
  for (const { name, tasks } of log.candidates) {
    const skipped = [...floorTasks].filter((task) => !tasks.has(task));
    if (skipped.length === 0) continue;
    warn(
      'tasks_not_run',
      `${name} has no row for ${countOf(skipped.length, 'task')} that a floor has (${listSome(skipped, 3)}). With --pack they count as unscored.`,
    );
  }
  if (floors.length > 0 && floors.every(({ name }) => NO_OP.test(name))) {
    warn('only_noop_floor', 'The only floor does nothing. A constant answer or a pattern may score higher.');
  }
  const unhashed = solvers.filter(lacksHash);
  if (unhashed.length > 0 && floors.length > 0 && candidates.length > 0) {
    warn(
      'no_pack_hash',
      `No pack hash is recorded for ${names(unhashed)}, so packs are matched by task id alone.`,
    );
  }
  const few = candidates.filter(({ scored }) => scored > 0 && scored < FEW_UNITS);
  if (few.length > 0) {
    warn(
      'few_tasks',
      `Fewer than ${FEW_UNITS} tasks are scored for ${names(few)}, so the figures are rough.`,
    );
  }
  const clusters = new Set(log.clusters.values()).size;
  if (settings.clustered && clusters < FEW_UNITS) {
    warn('few_clusters', `With only ${countOf(clusters, 'cluster')}, the intervals may be too narrow.`);
  }
  const { low, high } = settings.range;
  if (options.scale === undefined && (low !== 0 || high !== 1)) {
    warn('scale_assumed', `Scores are taken to run from ${low} to ${high}. If they do not, give --scale.`);
  }
  if (log.zonelessRows > 0) {
    warn('no_time_zone', `UTC is assumed for ${countOf(log.zonelessRows, 'timestamp')} with no time zone.`);
  }
  if (log.recategorised.size > 0) {
    const tasks = listSome([...log.recategorised].map(quote), 3);
    warn('category_changed', `Some tasks are given more than one category (${tasks}). The first is used.`);
  }
  if (new Set(log.categories.values()).size > MOST_CATEGORIES) {
    warn(
      'many_categories',
      `A candidate with more than ${MOST_CATEGORIES} categories gets no figures by category.`,
    );
  }
  return warnings;
}
