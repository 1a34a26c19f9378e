import { countOf, type Warning } from '@floor/core';
import type { Crew } from '@floor/probes';
import { type CueSearch, searchCues } from '../audit/cue-list.js';
import { hygiene } from '../audit/hygiene.js';
import { type SeenTest, seenTest } from '../audit/seen-test.js';
import { openStudy, type Study } from '../audit/study.js';
import { absoluteFloor, classSizes, type Trial, trialOf } from '../audit/trial.js';
import { withoutCopies } from '../audit/units.js';
import { Counter } from '../cues/tally.js';
import { GATE_LEVEL, LEAK_LEVEL, passes } from '../evidence.js';
import type { NegationCue } from '../negation.js';
import type { Findings, Protocol, ProtocolInput, Round } from '../protocol.js';
import { negationTest } from './negation-test.js';
import { cuesBeforeAndAfter, leaningWarnings, repairSteps } from './repair.js';
import { corpusOf, sealedAnswers, userAnswers } from './sealed/answers.js';
import { sealedTest } from './sealed/gate.js';
import { readUserScores, type RowScores } from './sealed/user-reader.js';
import type { Limits } from './selector/roster.js';
import { Selector } from './selector/selector.js';

const DEFAULT_TOLERANCE = 0.55;
/** Selection may go on this often after a seen gate has failed. It never goes on for a sealed reader. */
const MOST_ROUNDS = 4;

/** Some rows, and the two seen gates on them. */
interface Screening {
  kept: number[];
  trial: Trial;
  seen: SeenTest;
  negation: NegationCue | null;
}

async function screen(study: Study, kept: number[], stage: string): Promise<Screening> {
  const trial = trialOf(study, kept);
  return {
    kept,
    trial,
    seen: await seenTest(study, trial, stage),
    negation: await negationTest(study, trial),
  };
}

/** A gate that cannot be applied is left out, never shown as passed. */
function seenGates({ seen, negation }: Screening): Record<string, boolean> {
  return {
    seen_probes: seen.canReject && passes(seen.family),
    ...(negation && { negation_cue_absent: negation.p >= LEAK_LEVEL }),
  };
}

const isClean = (screening: Screening): boolean => Object.values(seenGates(screening)).every(Boolean);

function limitsOf(study: Study, { trial }: Screening): Limits {
  const distinct = absoluteFloor(study, trial);
  const sizes = classSizes(study.benchmark.classes, trial.rows);
  const perClass = sizes.length === 0 ? 0 : Math.floor((distinct * Math.min(...sizes)) / trial.rows.length);
  return { rows: Math.ceil(study.benchmark.rows.length / 2), distinct, perClass };
}

function isBelow({ benchmark }: Study, limits: Limits, { kept, trial }: Screening): boolean {
  const sizes = classSizes(benchmark.classes, trial.rows);
  return (
    kept.length < limits.rows ||
    trial.rows.length < limits.distinct ||
    sizes.some((size) => size < limits.perClass)
  );
}

async function select(
  study: Study,
  source: Screening,
  cues: CueSearch,
  limits: Limits,
): Promise<{ screenings: Screening[]; stoppedAtFloor: boolean }> {
  const screenings = [source];
  if (isClean(source) || !source.seen.canReject) return { screenings, stoppedAtFloor: false };
  if (isBelow(study, limits, source)) return { screenings, stoppedAtFloor: true };

  const selector = new Selector(study, source.trial, { seen: source.seen, cues, limits });
  for (let round = 1; ; round++) {
    const stoppedAtFloor = await selector.remove();
    // Refit scores exist for kept rows only, so after the first round a return could not be judged.
    if (round === 1 && !stoppedAtFloor) await selector.putBack();
    const last = await screen(study, selector.kept, 'Gate: seen probes');
    screenings.push(last);
    const firing = last.seen.cells.filter(({ result }) => result.adjP < GATE_LEVEL);
    if (stoppedAtFloor || firing.length === 0 || round === MOST_ROUNDS) return { screenings, stoppedAtFloor };
    for (const { scorer, tested } of firing)
      selector.addScores(last.trial, last.seen.scores[tested]![scorer]!, tested);
  }
}

function readerWarnings(
  negation: NegationCue | null,
  users: readonly { name: string; scores: RowScores[] }[],
): Warning[] {
  const warnings = users.flatMap(({ name, scores }) => {
    const silent = scores.filter((row) => row === null).length;
    return silent === 0
      ? []
      : [
          {
            code: 'reader_unanswered',
            message: `${name} has no answer for ${countOf(silent, 'row')}, and is tested on the others.`,
          },
        ];
  });
  const message =
    'The English word lists do not fit these texts, so the negation gate and the probes that use them were not applied.';
  return negation ? warnings : [...warnings, { code: 'negation_not_applicable', message }];
}

async function run(
  crew: Crew,
  { benchmark, options, given, readers = [] }: ProtocolInput,
): Promise<Findings> {
  const users = readers.map((table) => ({
    name: `user:${table.file}`,
    scores: readUserScores(table, benchmark),
  }));
  const study = await openStudy(crew, benchmark, options);
  const source = await screen(study, [...benchmark.rows.keys()], 'Auditing the source');
  const limits = limitsOf(study, source);
  const cues = await searchCues(study, source.trial);

  const isSubset = given !== undefined && given.length < benchmark.rows.length;
  const { screenings, stoppedAtFloor } = given
    ? {
        screenings: [
          isSubset
            ? await screen(
                study,
                given.toSorted((a, b) => a - b),
                'Gate: seen probes',
              )
            : source,
        ],
        stoppedAtFloor: false,
      }
    : await select(study, source, cues, limits);
  const last = screenings.at(-1)!;

  const staying = new Set(last.kept.map((index) => study.units.standIn[index]));
  const removed = withoutCopies(study.units, source.kept).filter((index) => !staying.has(index));
  const corpus = corpusOf(study);
  const tolerance = options.tolerance ?? DEFAULT_TOLERANCE;
  const testReaders = async (
    { trial }: Screening,
    teachers: readonly number[],
  ): ReturnType<typeof sealedTest> => {
    const own = await sealedAnswers(study, corpus, trial, teachers);
    return sealedTest(
      study,
      trial,
      [...own, ...users.map(({ name, scores }) => userAnswers(trial, name, scores))],
      tolerance,
    );
  };
  const sealed = await testReaders(last, removed);
  const sealedSource = last === source ? sealed : await testReaders(source, []);

  const gates = { ...seenGates(last), ...sealed.gates };
  const [sourceBelowFloor, keptBelowFloor] = [isBelow(study, limits, source), isBelow(study, limits, last)];
  const counter = new Counter(study, last.trial.indices);
  const needsRepair = keptBelowFloor || !Object.values(gates).every(Boolean);
  const cueChanges = cuesBeforeAndAfter(cues, counter);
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
      heldOut: sealed.family,
      heldOutSource: sealedSource.family,
      bound: sealed.bound,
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
      ...readerWarnings(last.negation, users),
      ...(needsRepair ? [] : leaningWarnings(cueChanges)),
    ],
  };
}

/** Floor's own protocol: select for balance on the seen probes, then let sealed readers judge, once. */
export const BALANCED: Protocol = {
  revision: 'balanced/1',
  takes: ['tolerance', 'shuffled', 'readers'],
  run,
};
