import { warningsFrom } from '@floor/core';
import type { WorkerPool } from '@floor/probes/engine';
import { analyse, type Analysis } from '../../analysis/analyse.js';
import type { Inspection } from '../../analysis/inspect.js';
import { isTransfer } from '../../analysis/panel.js';
import { type CellResult, failingGates, type Family, familyOf } from '../../evidence.js';
import { cuesBeforeAndAfter, repairSteps, stillLeaning } from '../cue-changes.js';
import { isBelow, limitsOf } from '../limits.js';
import { negationIn } from '../negation.js';
import type { Findings, Protocol, ProtocolInput, Round } from '../protocol.js';
import type { Examination } from './gates.js';
import { SETTINGS } from './settings.js';
import { gateRows, selectAndGate } from './stages.js';

const GIVEAWAYS_LISTED = 12;

const STOPPED_EARLY =
  'The minimum size stopped selection before the rows were in balance. They pass the gates, but a weak cue may remain: read the bound.';
const SELECTED_TWICE =
  'The first selection left a cue that a gate found, so rows were selected again. These pass, but some of that cue may remain: read the evidence at the gates.';

function roundOf(rows: number, { probes, readers }: Inspection): Round {
  const least = (cells: readonly CellResult[]): number | null =>
    cells.length > 0 ? cells.reduce((p, { adjP }) => Math.min(p, adjP), 1) : null;
  return { rows, screenAdjP: [least(probes), least(readers)] };
}

function evidenceOf({ prepared, source: before }: Analysis, after: Examination): Findings['evidence'] {
  const familyIn = (inspection: Inspection, kind: 'probes' | 'readers'): Family =>
    familyOf(inspection[kind], { draws: inspection.draws, seed: prepared.seed });
  const transfer = after.limits.filter(isTransfer);
  const most = (figure: 'auroc' | 'upper'): number => Math.max(...transfer.map((limit) => limit[figure]));
  return {
    tests: { fixed_probes: familyIn(after, 'probes') },
    seenSource: familyIn(before, 'probes'),
    heldOut: familyIn(after, 'readers'),
    heldOutSource: familyIn(before, 'readers'),
    bound: after.bound,
    limits: after.limits,
    ...(transfer.length > 0 && { transfer: { auroc: most('auroc'), bound: most('upper') } }),
    giveaways: after.giveaways.slice(0, GIVEAWAYS_LISTED),
    negation: negationIn(prepared, after),
    negationSource: negationIn(prepared, before),
  };
}

async function run(workers: WorkerPool, input: ProtocolInput): Promise<Findings> {
  const { benchmark, options, given } = input;
  const { tolerance = SETTINGS.tolerance } = options;
  const analysis = await analyse(workers, benchmark, input, options);
  const { prepared, cues, source, propensity, leaks } = analysis;
  const { data } = prepared;
  const { analysed } = source;
  const everyRow = [...benchmark.rows.keys()];

  const limits = limitsOf(prepared, analysed);
  const rowsShort = Math.max(0, limits.distinct - source.effectiveRows);
  const sourceBelowFloor = rowsShort > 0 || isBelow(benchmark, limits, everyRow.length, analysed.rows);
  // With no significant leak a reader may still be too strong, as where the wording tells strata of unlike classes.
  const isCued =
    !given && (leaks || failingGates((await gateRows(analysis, everyRow, tolerance)).gates).length > 0);
  const selects = isCued && !sourceBelowFloor && source.canReject;
  const stages = selects ? await selectAndGate(analysis, limits, tolerance) : [];
  const { kept, stoppedAtFloor, examination } = stages.at(-1) ?? {
    kept: given ?? everyRow,
    stoppedAtFloor: !given && leaks && sourceBelowFloor,
    examination: await gateRows(analysis, given ?? everyRow, tolerance),
  };

  const gates = {
    ...examination.gates,
    // Cross-fitted readers saw the kept labels, so near the minimum their limits cannot stand in for a finished selection.
    ...(selects && stoppedAtFloor && !data.training && { mix_at_chance: false }),
  };
  const keptBelowFloor = isBelow(benchmark, limits, kept.length, examination.analysed.rows);
  const needsRepair = sourceBelowFloor || keptBelowFloor || failingGates(gates).length > 0;
  const cueChanges = cuesBeforeAndAfter(cues, examination.counter);
  const { weights, summary } = analysis.weights;
  const cautions = warningsFrom({
    cues_remain: stillLeaning(cueChanges),
    passed_at_floor: stoppedAtFloor && STOPPED_EARLY,
    selected_twice: stages.length > 1 && SELECTED_TWICE,
  });
  const rounds = stages.map((stage) => roundOf(stage.kept.length, stage.examination));
  return {
    kept,
    ...(summary.balanced && { weights }),
    rounds: given ? [] : [roundOf(everyRow.length, source), ...rounds],
    stoppedAtFloor,
    floor: { rows: Math.max(limits.rows, limits.distinct), perClass: limits.perClass },
    sourceBelowFloor,
    keptBelowFloor,
    gates,
    evidence: {
      ...evidenceOf(analysis, examination),
      tolerance,
      scope: {
        level: analysis.level,
        trainedOn: propensity.reader.trainedOn!,
        crossFitted: !data.training,
        readers: examination.limits.map(({ name }) => name),
      },
      overlap: data.training?.overlap ?? null,
      weights: summary,
      cues: cueChanges,
      ...(needsRepair && { repair: { rowsShort, cues: repairSteps(cues, examination.counter) } }),
    },
    warnings: [...analysis.warnings, ...(needsRepair ? [] : cautions)],
  };
}

/** Learn the wording's pull from the training split, keep rows at random against it, and make every reader show that it is weak. */
export const PROPENSITY: Protocol = {
  name: 'propensity',
  revision: 'propensity/2',
  takes: ['tolerance', 'shuffled', 'readerScores', 'train', 'embeddings'],
  run,
};
