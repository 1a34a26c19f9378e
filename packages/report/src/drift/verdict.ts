import { countOf, listSome, optionName, quote, sentences, withThousands } from '@floor/core';
import type { DriftResult, FloorTest } from '@floor/drift';
import { fixed } from '../format.js';
import type { Report } from '../report.js';
import { cellNamer, changeInWords, CHANNELS } from './findings.js';

/** The moved count, which never appears without what chance alone would give. */
export function describeMoved({ moved, cellsWithFloor, expectedMoved }: Omit<FloorTest, 'verdict'>): string {
  const chance =
    expectedMoved === null ? 'up to half move' : `${fixed(expectedMoved, 1)} are expected to move`;
  return `${withThousands(moved ?? 0)} of ${countOf(cellsWithFloor ?? 0, 'cell')} moved, where ${chance} by chance`;
}

const hasWarning = ({ warnings }: DriftResult, code: string): boolean =>
  warnings.some((warning) => warning.code === code);
const isUncovered = ({ coverage }: DriftResult): boolean =>
  coverage !== null && (coverage.of === 0 || 5 * coverage.compared < 4 * coverage.of);

/** The clearest change, with its question. */
function clearest(result: DriftResult): string | undefined {
  const [change] = result.changed;
  return change && `${quote(cellNamer(result)(change))} (${changeInWords(change)})`;
}

function whyUntestable(result: DriftResult): string {
  const { cellsWithFloor, coverage, source, drawsNeeded } = result;
  if (isUncovered(result))
    return `Only ${withThousands(coverage!.compared)} of ${countOf(coverage!.of, 'question')} can be compared in wave ${quote(coverage!.wave)}. The others failed, are missing or were reworded.`;
  if (cellsWithFloor === null) return 'Gap pairs allow the gap test, but not the floor test.';
  if (source === 'release')
    return `${describeMoved(result)}. A cells file holds no answers, so the count cannot be tested.`;
  const change = clearest(result);
  const enough = drawsNeeded === null ? '' : ` ${drawsNeeded} draws in a wave would do.`;
  if (change)
    return `The answers seem to have changed in ${change}, but there are too few draws to tell that from chance.${enough}`;
  if (cellsWithFloor === 0)
    return 'No question has repeated answers with words or facts, so there is nothing to judge a change by.';
  return 'There are too few questions and draws for any change to be told from chance.';
}

function describeDrift(result: DriftResult): string {
  const { since, alarm, channels, on, changed } = result;
  const what = CHANNELS.filter(
    (channel) => on.includes(channel) && channels[channel]?.verdict === 'DRIFT',
  ).join(' and ');
  const many = changed.length > 1 && `${countOf(changed.length, 'question')} led by`;
  const where = changed.length > 0 ? `, in ${sentences(many, clearest(result))}` : '';
  return sentences(
    `The answers' ${what || 'wording'} changed${since === null ? '' : ` since wave ${quote(since)}`}${where}.`,
    alarm?.provisional &&
      'That is provisional: until the sixth wave, it is not known how much waves ordinarily differ.',
    hasWarning(result, 'identical_repeats') &&
      !channels.facts?.confirmed &&
      'Repeats are identical within a wave. If a cache served them they are one draw, and this may be chance.',
  );
}

function describeUnchanged({ timeline, eachWave, perCell, on, coverage }: DriftResult): string {
  // By name, since the user may have chosen waves other than the file's first and last.
  const [early, late] = (['earlyWave', 'lateWave'] as const).map((end) =>
    listSome([...new Set(perCell.map((cell) => quote(cell[end])))], 2),
  );
  const when = eachWave
    ? `In ${countOf(timeline.length + 1, 'wave')} up to ${quote(timeline.at(-1)!.wave)}`
    : `From ${early} to ${late}`;
  const some =
    coverage && coverage.compared < coverage.of
      ? ` Only ${withThousands(coverage.compared)} of ${countOf(coverage.of, 'question')} could be compared.`
      : '';
  return `${when}, the ${new Intl.ListFormat('en-GB').format(on)} changed no more than repeats differ.${some}`;
}

/** What a reader of NO_DRIFT must know before relying on it. */
const RESERVATIONS = {
  texts_cut: 'In long answers, only the start was tested for meaning.',
  one_question: 'With one question, the test of meaning has no scale of its own.',
  no_facts: 'The answers state no facts to compare.',
  negation_not_checked: 'Negation was not checked in answers that are not in English.',
};

export function verdictOf(result: DriftResult): Report['verdict'] {
  const { verdict: label, models, coverage, source } = result;
  const switches = models.map(
    ({ wave, from, to }) => `The model changed in wave ${quote(wave)}, from ${quote(from)} to ${quote(to)}.`,
  );
  const recorded =
    source === 'release' &&
    label !== 'UNTESTABLE' &&
    `That is as its summary records, and its tables agree: ${describeMoved(result)}.`;
  const doubts = Object.entries(RESERVATIONS).flatMap(([code, text]) =>
    label === 'NO_DRIFT' && hasWarning(result, code) ? text : [],
  );
  const summary = {
    BASELINE: () =>
      `Wave ${quote(coverage!.wave)} has answers to ${countOf(coverage!.compared, 'question')}. Later waves will be held against it.`,
    UNTESTABLE: whyUntestable,
    DRIFT: describeDrift,
    NO_DRIFT: describeUnchanged,
  }[label](result);
  const isGood = label === 'NO_DRIFT' && doubts.length + models.length === 0;
  const tone = label === 'DRIFT' ? 'bad' : isGood ? 'good' : 'unsure';
  return { label, tone, summary: sentences(summary, ...switches.slice(-2), recorded, ...doubts) };
}

export function nextSteps(result: DriftResult): string[] {
  const { source, verdict, since, eachWave, channels, on, drawsNeeded } = result;
  if (source === 'release')
    return verdict === 'UNTESTABLE' ? ['Run floor drift on the observations to test the count.'] : [];
  if (verdict === 'BASELINE')
    return ['Capture the next wave into the same file: `floor run PACK --wave now --repeats 5`'];
  if (verdict === 'NO_DRIFT') return [];
  if (verdict === 'UNTESTABLE')
    return [
      isUncovered(result)
        ? `Ask the missing questions again. If they are gone for good, start anew with ${optionName('early', result.coverage!.wave)}.`
        : `Capture another wave, with more draws: \`floor run PACK --wave now --repeats ${drawsNeeded ?? 6}\``,
    ];
  const isRewording = on.includes('facts') && channels.facts?.verdict === 'NO_DRIFT';
  return [
    (eachWave
      ? `To accept the change, start at it with ${optionName('early', since!)}.`
      : 'Read the answers that changed.') +
      (isRewording ? ` To let rewording pass, give ${optionName('on', 'facts')}.` : ''),
  ];
}
