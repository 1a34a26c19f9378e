import type { Warning } from '@floor/core';
import type { WorkerPool } from '@floor/probes/engine';
import { searchCues } from '../../audit/cue-list.js';
import { hygiene } from '../../audit/hygiene.js';
import { prepareBenchmark, type PreparedBenchmark } from '../../audit/prepared-benchmark.js';
import { analysisSetOf } from '../../audit/analysis-set.js';
import { type CellResult, failingGates, familyOf } from '../../evidence.js';
import { learningDataOf } from '../../learning/learning-data.js';
import { chanceIn, overlapWeights } from '../../learning/weights.js';
import { cuesBeforeAndAfter, leaningWarnings, repairSteps, STOPPED_EARLY } from '../cue-changes.js';
import { isBelow, limitsOf } from '../limits.js';
import type { Findings, Protocol, ProtocolInput, Round } from '../protocol.js';
import { readUsers, unansweredWarnings } from '../user-reader.js';
import { type Examination, examine } from './gates.js';
import { propensitiesOf } from './select.js';
import { SETTINGS } from './settings.js';
import { leaningProbes, mixOf, readSource } from './source-readers.js';
import { gateRows, selectAndGate, type Stage } from './stages.js';

const GIVEAWAYS_LISTED = 12;

const SELECTED_TWICE: Warning = {
  code: 'selected_twice',
  message:
    'The first selection left a cue that a probe or a refit reader found, so rows were selected again, more gently. These pass, but some of that cue may remain: read the evidence at the gates.',
};

function roundOf({ kept, examination: { probes, readers } }: Omit<Stage, 'stoppedAtFloor'>): Round {
  const least = (cells: readonly CellResult[]): number | null =>
    cells.length > 0 ? cells.reduce((p, { adjP }) => Math.min(p, adjP), 1) : null;
  return { rows: kept.length, screenAdjP: [least(probes), least(readers)] };
}

function evidenceOf(
  { seed }: PreparedBenchmark,
  before: Examination,
  after: Examination,
): Findings['evidence'] {
  const familyIn = (examination: Examination, kind: 'probes' | 'readers') =>
    familyOf(examination[kind], { draws: examination.draws, seed });
  const transfer = after.limits.filter(({ name }) => name.startsWith('transfer'));
  return {
    tests: { fixed_probes: familyIn(after, 'probes') },
    seenSource: familyIn(before, 'probes'),
    heldOut: familyIn(after, 'readers'),
    heldOutSource: familyIn(before, 'readers'),
    bound: after.bound,
    limits: after.limits,
    ...(transfer.length > 0 && {
      transfer: {
        auroc: Math.max(...transfer.map(({ auroc }) => auroc)),
        bound: Math.max(...transfer.map(({ upper }) => upper)),
      },
    }),
    giveaways: after.giveaways.slice(0, GIVEAWAYS_LISTED),
    negation: after.negation,
    negationSource: before.negation,
  };
}

async function run(workers: WorkerPool, input: ProtocolInput): Promise<Findings> {
  const { benchmark, options, given } = input;
  const { tolerance = SETTINGS.tolerance } = options;
  const users = readUsers(input);
  const [prepared, data] = await Promise.all([
    prepareBenchmark(workers, benchmark, { ...options, probes: SETTINGS.fixedProbes }),
    workers.meanwhile(() => learningDataOf(workers, benchmark, input, options.shuffled)),
  ]);
  const everyRow = [...benchmark.rows.keys()];
  const analysed = analysisSetOf(prepared, everyRow);
  const [learned, cues] = await Promise.all([
    readSource(prepared, data, analysed, users),
    searchCues(prepared, analysed),
  ]);
  let mix = mixOf(data, analysed, learned);
  const judges = { readers: [mix.reader, ...learned.readers], transfer: [], refit: [] };
  const source = await examine(cues, analysed, judges, { tolerance, stage: 'Auditing the source' });

  const limits = limitsOf(prepared, analysed);
  const sourceBelowFloor = isBelow(prepared, limits, { kept: everyRow, analysed });
  const isClean = !source.leaks && failingGates(source.gates).length === 0;
  const selects = !given && !isClean && !sourceBelowFloor && source.canReject;
  const leaning = selects ? leaningProbes(prepared, data, source.probes) : [];
  if (leaning.length > 0) mix = mixOf(data, analysed, { ...learned, mixed: [...learned.mixed, ...leaning] });
  const context = { cues, data, source, tolerance, readers: [mix.reader, ...learned.readers] };
  const stages: Stage[] = selects
    ? await selectAndGate(context, propensitiesOf(prepared, data, analysed, mix), limits)
    : [
        {
          kept: given ?? everyRow,
          stoppedAtFloor: !given && !isClean && sourceBelowFloor,
          examination: await gateRows(context, given ?? everyRow),
        },
      ];
  const { kept, stoppedAtFloor, examination } = stages.at(-1)!;

  const gates = {
    ...examination.gates,
    // Cross-fitted readers saw the kept labels, so near the minimum their limits cannot stand in for a finished selection.
    ...(selects && stoppedAtFloor && !data.training && { mix_at_chance: false }),
  };
  const keptBelowFloor = isBelow(prepared, limits, { kept, analysed: examination.analysed });
  const needsRepair = keptBelowFloor || failingGates(gates).length > 0;
  const cueChanges = cuesBeforeAndAfter(cues, examination.counter);
  const { weights, summary } = overlapWeights(data, mix.probabilities, chanceIn(data, analysed));
  const cautions = [
    ...leaningWarnings(cueChanges),
    ...(stoppedAtFloor ? [STOPPED_EARLY] : []),
    ...(stages.length > 1 ? [SELECTED_TWICE] : []),
  ];
  return {
    kept,
    weights,
    rounds: given ? [] : [{ kept: everyRow, examination: source }, ...(selects ? stages : [])].map(roundOf),
    stoppedAtFloor,
    floor: { rows: Math.max(limits.rows, limits.distinct), perClass: limits.perClass },
    sourceBelowFloor,
    keptBelowFloor,
    gates,
    evidence: {
      ...evidenceOf(prepared, source, examination),
      tolerance,
      scope: {
        trainedOn: mix.reader.trainedOn!,
        crossFitted: !data.training,
        readers: examination.limits.map(({ name }) => name),
      },
      overlap: data.training?.overlap ?? null,
      weights: summary,
      cues: cueChanges,
      ...(needsRepair && {
        repair: {
          rowsShort: Math.max(0, limits.distinct - analysed.rows.length),
          cues: repairSteps(cues, examination.counter),
        },
      }),
    },
    warnings: [
      ...hygiene(prepared, analysed),
      ...data.warnings,
      ...unansweredWarnings(users),
      ...(needsRepair ? [] : cautions),
    ],
  };
}

/** Learn the wording's pull from the training split, keep rows at random against it, and make every reader show that it is weak. */
export const PROPENSITY: Protocol = {
  name: 'propensity',
  revision: 'propensity/2',
  takes: ['tolerance', 'shuffled', 'readers', 'train', 'embed'],
  run,
};
