import type { Warning } from '@floor/core';
import type { WorkerPool } from '@floor/probes/engine';
import { searchCues } from '../../audit/cue-list.js';
import { hygiene } from '../../audit/hygiene.js';
import { openStudy } from '../../audit/study.js';
import { trialOf } from '../../audit/trial.js';
import { Counter } from '../../cues/tally.js';
import { learningDataOf } from '../../learning/learning-data.js';
import { isBelow, limitsOf } from '../limits.js';
import type { Findings, Protocol, ProtocolInput, Round } from '../protocol.js';
import {
  cuesBeforeAndAfter,
  leaningWarnings,
  repairSteps,
  stillLeaning,
  STOPPED_EARLY,
} from '../cue-changes.js';
import { cautions } from './cautions.js';
import { SEEN_PROBES } from './lists.js';
import { screen, screenGiven, type Screening, seenGates, select } from './screening.js';
import {
  type Answers,
  embeddingAnswers,
  heldOutAnswers,
  shareCorpus,
  userAnswers,
} from './held-out/answers.js';
import { heldOutTest } from './held-out/gate.js';
import { readUsers, unansweredWarnings } from '../user-reader.js';

const DEFAULT_TOLERANCE = 0.55;

const NO_NEGATION: Warning = {
  code: 'negation_not_applicable',
  message:
    'The English word lists do not fit these texts, so the negation gate and the probes that use them were not applied.',
};

async function run(workers: WorkerPool, input: ProtocolInput): Promise<Findings> {
  const { benchmark, options, given } = input;
  const users = readUsers(input);
  const data = input.embed && (await learningDataOf(workers, benchmark, input));
  const study = await openStudy(workers, benchmark, { ...options, probes: SEEN_PROBES });
  const everyRow = [...benchmark.rows.keys()];
  const [source, cues] = await Promise.all([
    screen(study, everyRow, 'Auditing the source'),
    searchCues(study, trialOf(study, everyRow)),
    shareCorpus(study),
  ]);
  const limits = limitsOf(study, source.trial);

  const choose = async (): ReturnType<typeof select> =>
    given
      ? { screenings: [await screenGiven(study, source, given)], stoppedAtFloor: false }
      : select(study, source, cues, limits);
  // Selection runs on this thread, which leaves the workers free for the source's readers.
  const [sourceAnswers, { screenings, stoppedAtFloor }] = await Promise.all([
    heldOutAnswers(study, source.trial, []),
    workers.meanwhile(choose),
  ]);
  const last = screenings.at(-1)!;

  const staying = new Set(last.kept.map((index) => study.units.standIn[index]));
  const removed = source.trial.indices.filter((index) => !staying.has(index));
  const tolerance = options.tolerance ?? DEFAULT_TOLERANCE;
  const testReaders = async ({ trial }: Screening, own: readonly Answers[]): ReturnType<typeof heldOutTest> =>
    heldOutTest(
      study,
      trial,
      [
        ...own,
        ...(data ? await embeddingAnswers(study, data, trial) : []),
        ...users.map(({ name, scores }) => userAnswers(trial, name, scores)),
      ],
      tolerance,
    );
  const heldOutSource = await testReaders(source, sourceAnswers);
  const heldOut =
    last === source
      ? heldOutSource
      : await testReaders(last, await heldOutAnswers(study, last.trial, removed));

  const counter = new Counter(study, last.trial.indices);
  const cueChanges = cuesBeforeAndAfter(cues, counter);
  const gates = {
    ...seenGates(last),
    // A rare giveaway hardly moves a whole probe, so one that the floor left in would pass the gates above.
    ...(stoppedAtFloor && { named_cues_gone: stillLeaning(cueChanges).length === 0 }),
    ...heldOut.gates,
  };
  const [sourceBelowFloor, keptBelowFloor] = [isBelow(study, limits, source), isBelow(study, limits, last)];
  const needsRepair = keptBelowFloor || !Object.values(gates).every(Boolean);
  const roundOf = ({ kept, seen }: Screening): Round => ({
    rows: kept.length,
    screenAdjP: [seen.family.worst?.adjP ?? null],
  });
  return {
    kept: given ?? last.kept,
    rounds: given ? [] : screenings.map(roundOf),
    stoppedAtFloor,
    floor: { rows: Math.max(limits.rows, limits.distinct), perClass: limits.perClass },
    sourceBelowFloor,
    keptBelowFloor,
    gates,
    evidence: {
      tests: { seen_probes: last.seen.family },
      seenSource: source.seen.family,
      heldOut: heldOut.family,
      heldOutSource: heldOutSource.family,
      bound: heldOut.bound,
      ...(heldOut.transfer && { transfer: heldOut.transfer }),
      tolerance,
      negation: last.negation,
      negationSource: source.negation,
      cues: cueChanges,
      ...(needsRepair && {
        repair: {
          rowsShort: Math.max(0, limits.distinct - source.trial.rows.length),
          cues: repairSteps(cues, counter),
        },
      }),
    },
    warnings: [
      ...hygiene(study, source.trial),
      ...(data?.warnings ?? []),
      ...unansweredWarnings(users),
      ...(last.negation ? [] : [NO_NEGATION]),
      ...(needsRepair ? [] : leaningWarnings(cueChanges)),
      ...(needsRepair
        ? []
        : await cautions(cues, { source: source.trial, kept: last.trial, counter, heldOut: heldOut.family })),
      ...(stoppedAtFloor && !needsRepair ? [STOPPED_EARLY] : []),
    ],
  };
}

/** Floor's own protocol: select for balance on the seen probes, then let held-out readers judge, once. */
export const BALANCED_1: Protocol = {
  name: 'balanced',
  revision: 'balanced/1',
  takes: ['tolerance', 'shuffled', 'readers', 'embed'],
  run,
};
