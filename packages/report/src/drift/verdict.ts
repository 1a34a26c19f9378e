import { countOf, listSome, optionName, quote, withThousands } from '@floor/core';
import type { Channel, DriftResult, FloorTest } from '@floor/drift';
import { fixed, pValue } from '../format.js';
import type { Report } from '../report.js';
import { cellNamer, changedCells, CHANNELS, describeChange, describeWhen } from './findings.js';

/** The moved count, which never appears without what chance alone would give. */
export function describeMoved({ moved, cellsWithFloor, expectedMoved }: FloorTest): string {
  const chance =
    expectedMoved === null ? 'up to half move' : `${fixed(expectedMoved, 1)} are expected to move`;
  return `${withThousands(moved ?? 0)} of ${countOf(cellsWithFloor ?? 0, 'cell')} moved, where ${chance} by chance`;
}

const warningText = ({ warnings }: DriftResult, code: string): string | undefined =>
  warnings.find((warning) => warning.code === code)?.message;

const hasWarning = (result: DriftResult, code: string): boolean => warningText(result, code) !== undefined;

/** The clearest change of fact, with its cell. */
function clearestFact(result: DriftResult): string | undefined {
  const [cell] = changedCells('facts', result.channels.facts);
  return cell && `${quote(cellNamer(result)(cell))} (${describeChange(cell.facts[0]!)})`;
}

function whyUntestable(result: DriftResult): string {
  const { cellsWithFloor, channels, on, timeline, eachWave } = result;
  if (cellsWithFloor === null) return 'Gap pairs allow the gap test, but not the floor test.';
  if (result.cells === 0) return "No cell can be compared: each question's text differs between its waves.";
  const failed = warningText(result, 'failed_waves');
  if (failed) return `${failed} What is left cannot show that nothing changed.`;
  const fact = clearestFact(result);
  if (fact)
    return `A fact seems to have changed in ${fact}, but there are too few draws to tell that from chance.`;
  const atEnds = warningText(result, 'drift_at_ends');
  if (atEnds) return atEnds;
  const untested = timeline.filter(({ verdict }) => verdict === 'UNTESTABLE').map(({ wave }) => quote(wave));
  if (eachWave && untested.length < timeline.length) {
    return `There are too few draws to test ${listSome(untested)}. No change was found in the other waves.`;
  }
  const tested = Math.max(...on.map((channel) => channels[channel]!.cells));
  if (tested === 0) {
    return 'No cell has a pair of repeats, so there is no floor against which to judge a change.';
  }
  if (result.source === 'release') {
    return `${describeMoved(result)}. A cells file holds no answers, so the count cannot be tested.`;
  }
  if (cellsWithFloor === 0 && channels.facts?.verdict === 'NO_DRIFT')
    return 'The answers hold no word and no fact to compare.';
  const level = Math.min(
    ...on.flatMap((channel) => (channels[channel]!.verdict === 'UNTESTABLE' ? channels[channel]!.level : [])),
    0.05,
  );
  return `Too few draws to tell: no result from ${countOf(tested, 'such cell')} could reach p < ${result.publishedVerdict === 'UNTESTABLE' ? 0.05 : level}.`;
}

function describeDrift(result: DriftResult, channel: Channel): string {
  const own = result.channels[channel]!;
  const cells = changedCells(channel, own);
  const when = `${describeWhen(result, channel)} (p = ${pValue(own.adjP)})`.trim();
  if (channel === 'facts') {
    const which = cells.length > 1 ? `${countOf(cells.length, 'cell')} stand out, led by` : 'It shows in';
    return `Facts changed ${when}. ${cells.length > 0 ? `${which} ${clearestFact(result)!}.` : 'No one fact changed in most draws of a cell.'}`;
  }
  const names = cells.slice(0, 3).map((cell) => quote(cellNamer(result)(cell)));
  const most = names.length > 0 ? `, most in ${names.join(', ')}` : '';
  if (channel === 'meaning') return `The meaning changed ${when}${most}.`;
  const changed = `The wording changed by more than repeats differ ${when}${most}.`;
  if (result.eachWave) return changed;
  const bySize = result.p! >= 0.05 ? ' The evidence is the size of the changes, not their number.' : '';
  return `${changed} ${describeMoved(result)}.${bySize}`;
}

function describeUnchanged(
  { channels, timeline, eachWave, perCell }: DriftResult,
  unchanged: readonly Channel[],
): string {
  const tests = unchanged.map((channel) => `${channel} (p = ${pValue(channels[channel]!.adjP)})`);
  // By name, since the user may have chosen waves other than the file's first and last.
  const [early, late] = (['earlyWave', 'lateWave'] as const).map((end) =>
    listSome([...new Set(perCell.map((cell) => quote(cell[end])))]),
  );
  const where =
    timeline.length < 2 ? 'No' : `${eachWave ? 'In every wave from' : 'From'} ${early} to ${late}, no`;
  return `${where} change beyond the noise of repeats was found in ${tests.join(' or ')}.`;
}

/** Says so if some cells were left out, or were last seen before the last wave. */
function describeCoverage({ perCell, leftOut, timeline, channels, on }: DriftResult): string | undefined {
  const last = timeline.at(-1)?.wave;
  const all = perCell.length + (leftOut?.unpairedCells ?? 0) + (leftOut?.rewordedCells ?? 0);
  const reached = perCell.filter(({ lateWave }) => lateWave === last).length;
  const tested = Math.min(reached, Math.max(...on.map((channel) => channels[channel]!.cells)));
  if (last === undefined || tested >= all) return undefined;
  return `Only ${withThousands(tested)} of ${countOf(all, 'cell')} could be tested in wave ${quote(last)}.`;
}

/** What a reader of NO_DRIFT must know before relying on it. */
function reservations(result: DriftResult): string[] {
  const { timeline, channels, on } = result;
  const passing = CHANNELS.flatMap((channel) => {
    const waves = timeline.filter(
      (wave) => on.includes(channel) && wave.channels[channel]?.verdict === 'DRIFT',
    );
    return waves.length > 0 ? `${channel} in ${listSome(waves.map(({ wave }) => quote(wave)))}` : [];
  });
  const confirmed = Math.max(...on.map((channel) => channels[channel]!.confirmed ?? 0));
  // In long answers some cell always stands out. One fact replaced in every draw is rarer.
  const replaced = changedCells('facts', channels.facts)[0];
  const isReplaced = replaced && replaced.size >= 2;
  return [
    warningText(result, 'failed_waves'),
    describeCoverage(result),
    passing.length > 0 && `But along the way there was a change of ${passing.join(', and of ')}.`,
    confirmed > 0 && `Taken singly, ${countOf(confirmed, 'cell')} did change.`,
    isReplaced &&
      `A fact may have changed in ${clearestFact(result)!}, but that is too little to rule out chance.`,
    hasWarning(result, 'drift_at_ends') && 'The last wave, tested alone, does differ from the first.',
    hasWarning(result, 'texts_cut') && 'In long answers, only the start was tested for meaning.',
    hasWarning(result, 'one_question') && 'With one question, the test of meaning has no scale of its own.',
    hasWarning(result, 'no_facts') && 'The answers state no facts to compare.',
    hasWarning(result, 'negation_not_checked') &&
      'Negation was not checked in answers that are not in English.',
  ].filter((sentence) => typeof sentence === 'string');
}

const IDENTICAL_REPEATS =
  'Warning: repeats are identical within a wave. If a cache served them they are one draw, and this may be chance.';

export function verdictOf(result: DriftResult): Report['verdict'] {
  const { verdict: label, on, channels } = result;
  if (label === 'UNTESTABLE') {
    const recorded = result.recorded
      ? ` Its summary records ${result.recorded.verdict}, which was not checked.`
      : '';
    return { label, tone: 'unsure', summary: whyUntestable(result) + recorded };
  }
  const withVerdict = (verdict: string): Channel[] =>
    CHANNELS.filter((channel) => on.includes(channel) && channels[channel]!.verdict === verdict);
  const unchanged = withVerdict('NO_DRIFT');
  if (label === 'DRIFT') {
    const sentences = [
      ...withVerdict('DRIFT').map((channel) => describeDrift(result, channel)),
      ...(unchanged.length > 0 ? [describeUnchanged(result, unchanged)] : []),
      ...(hasWarning(result, 'identical_repeats') ? [IDENTICAL_REPEATS] : []),
    ];
    return { label, tone: 'bad', summary: sentences.join(' ') };
  }
  const doubts = reservations(result);
  const moved = unchanged.includes('wording') && !result.eachWave ? [`${describeMoved(result)}.`] : [];
  return {
    label,
    tone: doubts.length > 0 ? 'unsure' : 'good',
    summary: [describeUnchanged(result, unchanged), ...moved, ...doubts].join(' '),
  };
}

export function nextSteps(result: DriftResult): string[] {
  const { source, verdict, tooFewDraws, drawsNeeded, cells, channels, on } = result;
  if (source === 'release')
    return ['Run floor drift on the observations to test the count and confirm cells.'];
  if (cells === 0) {
    return [
      `Name two waves that asked the same questions, with ${optionName('early')} and ${optionName('late')}.`,
    ];
  }
  if (hasWarning(result, 'failed_waves'))
    return [
      `Ask the failed questions again, or choose other waves with ${optionName('early')} and ${optionName('late')}.`,
    ];
  if (verdict === 'UNTESTABLE') {
    return ['Capture more questions, or more draws of each: `floor run PACK --wave NAME --repeats 6`'];
  }
  const steps = [];
  if (on.includes('wording') && (channels.wording!.verdict === 'DRIFT' || result.confirmed)) {
    if (!channels.meaning) {
      steps.push(
        `Check whether the meaning changed too: read the answers side by side in the HTML report, or give ${optionName('embeddings')}.`,
      );
    }
    if (channels.facts?.verdict === 'NO_DRIFT')
      steps.push(`To let rewording pass, give ${optionName('on', 'facts')}.`);
  }
  if (tooFewDraws) steps.push(`To confirm single cells, capture ${drawsNeeded!} draws per wave.`);
  return steps;
}
