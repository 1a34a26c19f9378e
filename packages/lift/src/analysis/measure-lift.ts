import { compareText, InputError, listSome, quote } from '@floor/core';
import { type Analysis, assessCandidate } from './candidate.js';
import { cautions } from './cautions.js';
import { compareCandidates } from './comparisons.js';
import { indexLog, type LiftRow, type LogIndex } from './log-index.js';
import { type LiftOptions, settingsOf } from './options.js';
import type { CandidateResult, LiftResult, SolverScore } from './result.js';
import { floorResult, perTaskFloorScore } from './solver-score.js';

const bestFirst = (a: SolverScore, b: SolverScore): number =>
  (b.score ?? -Infinity) - (a.score ?? -Infinity) || compareText(a.name, b.name);

/** How far each candidate in a run log is above the floors in it, as far as the record supports a claim. */
export async function measureLift(rows: readonly LiftRow[], options: LiftOptions = {}): Promise<LiftResult> {
  const log = indexLog(rows);
  const settings = settingsOf(options, log.seen);
  if (settings.clustered) requireClusters(log);
  const analysis: Analysis = { log, settings, options, warnings: [], remarks: [] };

  const solvers: CandidateResult[] = [];
  for (const candidate of log.candidates) {
    options.onProgress?.({ stage: 'Resampling', done: solvers.length, total: log.candidates.length });
    // A request to stop arrives only between turns of the event loop.
    if (options.signal) await new Promise((resolve) => setTimeout(resolve));
    options.signal?.throwIfAborted();
    solvers.push(assessCandidate(candidate, analysis));
  }
  solvers.sort(bestFirst);

  const floors = log.floors.map((floor) => floorResult(floor, settings.range)).sort(bestFirst);
  const byName = new Map(log.candidates.map((candidate) => [candidate.name, candidate]));
  const comparisons = compareCandidates(
    solvers.map(({ name }) => byName.get(name)!),
    analysis,
  );
  return {
    format: 'floor-lift/1',
    meetsBar: solvers.length > 0 && solvers.every((solver) => solver.meetsBar),
    settings,
    floors,
    perTaskFloor: perTaskFloorScore(log.floors),
    solvers,
    comparisons,
    warnings: [...analysis.warnings, ...cautions(analysis, floors, solvers)],
  };
}

function requireClusters({ candidates, clusters }: LogIndex): void {
  const loose = new Set(
    candidates.flatMap(({ tasks }) => [...tasks.keys()].filter((task) => !clusters.has(task))),
  );
  if (loose.size === 0) return;
  throw new InputError({
    code: 'missing_cluster',
    message: `Some tasks have no cluster: ${listSome([...loose].map(quote))}.`,
    flag: '--cluster-key',
  });
}
