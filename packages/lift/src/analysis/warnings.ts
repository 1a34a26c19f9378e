import { countOf, groupBy, listSome, optionName, quote, type Warning, withThousands } from '@floor/core';
import type { Solver } from '@floor/results';
import type { Analysis } from './analysis.js';
import { MOST_CATEGORIES } from './breakdown.js';
import { changedModel } from './doubts.js';
import type { CandidateResult, FloorResult } from './result.js';

const NO_OP = /^floor:(no[-_]?op|empty|(do[-_])?nothing)$/i;

const names = (solvers: readonly { name: string }[]): string => listSome(solvers.map(({ name }) => name));

function lacksHash(solver: Solver): boolean {
  for (const attempts of solver.tasks.values()) {
    if (attempts.some(({ pack, score }) => pack === undefined && score !== null)) return true;
  }
  return false;
}

const hasIdInTwoPacks = ({ packs, tasks }: Solver): boolean =>
  packs.size > 1 &&
  [...tasks.values()].some((attempts) => new Set(attempts.flatMap(({ pack }) => pack ?? [])).size > 1);

/** What a reader should know about the log as a whole. */
export function logWarnings(
  { log, settings, scaleAssumed, shares, candidateWarnings, warnings: earlier }: Analysis,
  floors: readonly FloorResult[],
  candidates: readonly CandidateResult[],
): Warning[] {
  const warnings: Warning[] = [];
  const warn = (code: string, message: string): void => void warnings.push({ code, message });
  const solvers = [...log.candidates, ...log.floors];

  for (const solver of [...candidates, ...floors]) {
    const { name, tasks, scored, rows, unscoredRows } = solver;
    const notRun = 'tier' in solver && !settings.subset ? solver.missingTasks : 0;
    if (unscoredRows === notRun) continue;
    const repeats =
      rows > tasks ? `, and ${withThousands(rows - unscoredRows)} of ${countOf(rows, 'row')}` : '';
    warn('unscored_tasks', `${name}: ${withThousands(scored)} of ${withThousands(tasks)} scored${repeats}.`);
  }
  for (const [message, alike] of groupBy(candidateWarnings, (warning) => warning.message)) {
    warn(alike[0]!.code, `For ${listSome(alike.map(({ candidate }) => candidate))}, ${message}`);
  }
  for (const { code, message } of solvers.flatMap(changedModel)) warn(code, message);
  for (const { code, message } of candidates.flatMap(({ doubts = [] }) => doubts))
    if (![...earlier, ...warnings].some((said) => said.message === message)) warn(code, message);
  const merged = log.candidates.filter(hasIdInTwoPacks);
  if (merged.length > 0) {
    warn(
      'packs_merged',
      `For ${names(merged)}, rows of several packs share an id and are averaged as repeats. If the packs hold different tasks, give ${optionName('benchmarkKey', 'pack')}.`,
    );
  }
  if (shares)
    warn(
      'benchmark_shares',
      'Each benchmark has the share of the score that its tool gives it, whatever its size.',
    );
  if (!shares && candidates.length > 1 && new Set(log.benchmarks.values()).size > 1) {
    warn(
      'several_benchmarks',
      'The log has several benchmarks, and the larger ones weigh most here. To compare systems across them, use `floor compare`.',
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
  const { low, high } = settings.range;
  if (scaleAssumed && (low !== 0 || high !== 1)) {
    warn(
      'scale_assumed',
      `Scores are taken to run from ${low} to ${high}. If they do not, give ${optionName('scale')}.`,
    );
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
