import type { Channel, ChannelResult, ChannelResults, Verdict, WaveResult } from '../findings.js';
import type { DriftResult } from '../result.js';
import { ALPHA } from '../settings.js';
import { clearestFirst } from './channel-test.js';

/**
 * One verdict from the channels that are on. NO_DRIFT needs a channel that had something to test, and no channel
 * that saw a change with too few draws to judge it.
 */
export function verdictAcross(
  channels: ChannelResults,
  on: readonly Channel[],
  empty: readonly Channel[],
): Verdict {
  const results = on.map((channel) => ({ channel, ...channels[channel]! }));
  if (results.some(({ verdict }) => verdict === 'DRIFT')) return 'DRIFT';
  const tested = results.some(
    ({ channel, verdict }) => verdict === 'NO_DRIFT' && (on.length === 1 || !empty.includes(channel)),
  );
  const unjudged = results.some(
    ({ channel, verdict, changed }) =>
      verdict === 'UNTESTABLE' && changed.some(({ facts }) => channel === 'meaning' || facts.length > 0),
  );
  return tested && !unjudged ? 'NO_DRIFT' : 'UNTESTABLE';
}

/** The published test of wording, in the form of any channel. */
export function wordingResult(
  test: Pick<DriftResult, 'verdict' | 'adjP' | 'confirmed' | 'cellsWithFloor' | 'perCell'>,
): ChannelResult {
  const { verdict, adjP, confirmed, cellsWithFloor, perCell } = test;
  const changed = perCell.flatMap(({ questionId, engine, confirmation }) => {
    if (!confirmation || confirmation.p > ALPHA) return [];
    const { size, p, status } = confirmation;
    return { questionId, engine, size, p, facts: [], confirmed: status === 'confirmed' };
  });
  return {
    verdict,
    adjP,
    level: ALPHA,
    confirmed,
    cells: cellsWithFloor ?? 0,
    changed: changed.sort(clearestFirst),
  };
}

const WORST_FIRST: Verdict[] = ['DRIFT', 'UNTESTABLE', 'NO_DRIFT'];
const worstFirst = (a: { verdict: Verdict }, b: { verdict: Verdict }): number =>
  WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict);

/** The worst verdict of any wave, with each channel at its clearest wave. One wave that cannot be tested bars NO_DRIFT. */
export function acrossWaves(timeline: readonly WaveResult[]): Omit<WaveResult, 'wave'> {
  const clearest = (channel: Channel): ChannelResult | null =>
    timeline
      .flatMap(({ channels }) => channels[channel] ?? [])
      .sort((a, b) => worstFirst(a, b) || (a.adjP ?? 1) - (b.adjP ?? 1))[0] ?? null;
  return {
    verdict: timeline.toSorted(worstFirst)[0]?.verdict ?? 'UNTESTABLE',
    channels: { wording: clearest('wording'), facts: clearest('facts'), meaning: clearest('meaning') },
  };
}
