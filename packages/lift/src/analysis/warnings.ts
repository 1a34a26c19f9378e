import {
  countOf,
  groupBy,
  listSome,
  optionName,
  quote,
  type Warning,
  warningsFrom,
  withThousands,
} from '@floor/core';
import type { Solver } from '@floor/results';
import type { Analysis } from './analysis.js';
import { MOST_CATEGORIES } from './breakdown.js';
import { changedModel } from './doubts.js';
import type { CandidateResult, FloorResult } from './result.js';

const NO_OP = /^floor:(no[-_]?op|empty|(do[-_])?nothing)$/i;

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
  const unhashed = floors.length > 0 && candidates.length > 0 ? solvers.filter(lacksHash) : [];
  const { low, high } = settings.range;
  const recategorised = listSome([...log.recategorised].map(quote), 3);
  const general = warningsFrom({
    packs_merged:
      merged.length &&
      `For ${listSome(merged)}, rows of several packs share an id and are averaged as repeats. If the packs hold different tasks, give ${optionName('benchmarkKey', 'pack')}.`,
    benchmark_shares:
      shares && 'Each benchmark has the share of the score that its tool gives it, whatever its size.',
    several_benchmarks:
      !shares &&
      candidates.length > 1 &&
      new Set(log.benchmarks.values()).size > 1 &&
      'The log has several benchmarks, and the larger ones weigh most here. To compare systems across them, use `floor compare`.',
    only_noop_floor:
      floors.length > 0 &&
      floors.every(({ name }) => NO_OP.test(name)) &&
      'The only floor does nothing. A constant answer or a pattern may score higher.',
    no_pack_hash:
      unhashed.length &&
      `No pack hash is recorded for ${listSome(unhashed)}, so packs are matched by task id alone.`,
    scale_assumed:
      scaleAssumed &&
      (low !== 0 || high !== 1) &&
      `Scores are taken to run from ${low} to ${high}. If they do not, give ${optionName('scale')}.`,
    no_time_zone:
      log.zonelessRows && `UTC is assumed for ${countOf(log.zonelessRows, 'timestamp')} with no time zone.`,
    category_changed:
      recategorised && `Some tasks are given more than one category (${recategorised}). The first is used.`,
    many_categories:
      new Set(log.categories.values()).size > MOST_CATEGORIES &&
      `A candidate with more than ${MOST_CATEGORIES} categories gets no figures by category.`,
  });
  return [...warnings, ...general];
}
