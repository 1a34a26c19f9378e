import { optionName, refuse } from '@floor/core';
import type {
  CellName,
  ChangedCell,
  Channel,
  ChannelResult,
  ChannelResults,
  Findings,
  Verdict,
} from '../findings.js';
import type { DriftResult, FloorTest } from '../result.js';
import { ALPHA } from '../settings.js';

export const CHANNELS: readonly Channel[] = ['wording', 'facts', 'meaning'];

/** The channels that set the verdict: those asked for, or all that can run. */
export function channelsOn(asked: readonly Channel[] | undefined, hasVectors: boolean): Channel[] {
  if (!asked?.length) return CHANNELS.filter((channel) => hasVectors || channel !== 'meaning');
  const message = `The meaning channel needs vectors. Name a model with ${optionName('embeddings')}, or in a program give the function "embed".`;
  if (asked.includes('meaning') && !hasVectors) refuse('no_embeddings', message, { option: 'embeddings' });
  return CHANNELS.filter((channel) => asked.includes(channel));
}

/** Confirmed cells first, and then by the size of the change. */
export const clearestFirst = (a: ChangedCell, b: ChangedCell): number =>
  Number(b.confirmed) - Number(a.confirmed) || b.size - a.size;

/** A cell in which a single term is confirmed to have come or gone. */
export function turnedCell({ questionId, engine }: CellName, size: number, p: number): ChangedCell {
  return { questionId, engine, size, p, confirmed: true, facts: [] };
}

/**
 * One verdict from the channels that are on. NO_DRIFT needs a channel that had something to test, and no channel
 * that saw a change with too few draws to judge it.
 */
export function verdictAcross(channels: ChannelResults, on: readonly Channel[], empty: Channel[]): Verdict {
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
  test: Omit<DriftResult, 'warnings' | keyof Findings> & FloorTest,
): ChannelResult {
  const { verdict, adjP, confirmed, cellsWithFloor, perCell } = test;
  const changed = perCell.flatMap(({ questionId, engine, confirmation }) => {
    if (!confirmation || confirmation.p > ALPHA) return [];
    const { size, p, status } = confirmation;
    return { questionId, engine, size, p, facts: [], confirmed: status === 'confirmed' };
  });
  changed.sort(clearestFirst);
  return { verdict, adjP, level: ALPHA, confirmed, cells: cellsWithFloor ?? 0, changed };
}
