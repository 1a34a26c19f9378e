import type { Channel, ChannelResult, ChannelResults, Verdict } from '../findings.js';
import type { DriftResult, FloorTest } from '../result.js';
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
  test: Pick<FloorTest, 'verdict'> & Pick<DriftResult, 'adjP' | 'confirmed' | 'cellsWithFloor' | 'perCell'>,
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
