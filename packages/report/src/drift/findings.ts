import { quote } from '@floor/core';
import type { CellName, Change, Channel, DriftResult, FactChange } from '@floor/drift';

export const CHANNELS: readonly Channel[] = ['facts', 'meaning', 'wording'];

/** "refund window: 30 → 61 days, in 5 of 5 draws". */
function describeChange({ subject, from, to, draws, of }: FactChange): string {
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

/** A cell's change in a few words: its facts, or else the words that went and came. */
export function changeInWords({ facts, words: { came, went } }: Change): string {
  const replaced = facts.filter(({ from, to }) => from !== null && to !== null);
  const told = replaced.length > 0 ? replaced : came.length + went.length > 4 ? [] : facts;
  if (told.length > 0) return told.slice(0, 2).map(describeChange).join('; ');
  const [lost, gained] = [went, came].map((some) => some.slice(0, 3).map(quote).join(', '));
  if (lost && gained) return `${lost} → ${gained}`;
  return lost ? `no longer ${lost}` : gained ? `now ${gained}` : 'no one word';
}
