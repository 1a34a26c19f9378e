import { listSome, quote } from '@floor/core';
import type { CellName, Channel, ChannelResult, DriftResult, FactChange } from '@floor/drift';

export const CHANNELS: readonly Channel[] = ['facts', 'meaning', 'wording'];

/** The cells to show for a channel. One whose facts only became more or less varied has no change to name. */
export const changedCells = (channel: Channel, result: ChannelResult | null): ChannelResult['changed'] =>
  result?.changed.filter(({ facts }) => channel !== 'facts' || facts.length > 0) ?? [];

/** "refund window: 30 → 61 days, in 5 of 5 draws". */
export function describeChange({ subject, from, to, draws, of }: FactChange): string {
  const unit = from === null ? undefined : /^\S*\d( \D+)$/.exec(from)?.[1];
  const change =
    from === null || to === null
      ? `${from === null ? 'now' : 'no longer'} ${quote(from ?? to)}`
      : `${unit && to.endsWith(unit) ? from.slice(0, -unit.length) : from} → ${to}`;
  return `${subject && `${subject}: `}${change}, in ${draws} of ${of} draws`;
}

/** A cell by its question, and by its engine too if there are several. */
export function cellNamer({ sensitivity }: DriftResult): (cell: CellName) => string {
  return ({ questionId, engine }) =>
    sensitivity.engines.length > 1 ? `${questionId}, ${engine}` : questionId;
}

/** When a channel changed: "since week-4" for a change that lasts, and otherwise "in week-4, week-5". */
export function describeWhen({ timeline, eachWave }: DriftResult, channel: Channel): string {
  const drifted = timeline.map(({ channels }) => channels[channel]?.verdict === 'DRIFT');
  const lastUnchanged = drifted.lastIndexOf(false);
  const lasting = timeline[lastUnchanged + 1];
  if (lasting && timeline.length > 1 && (!eachWave || drifted.indexOf(true) > lastUnchanged)) {
    return `since wave ${quote(lasting.wave)}`;
  }
  const waves = eachWave ? timeline.filter((_, index) => drifted[index]) : timeline.slice(-1);
  return waves.length === 0
    ? ''
    : `in ${waves.length > 1 ? 'waves' : 'wave'} ${listSome(waves.map(({ wave }) => quote(wave)))}`;
}
