import { compareText } from '@floor/core';
import type { Settings } from '../options.js';
import { emptyItem, emptySlots, type Item, rowsOf, sameYardstick, type Series } from './series.js';

const isJudged = (item: Item): boolean => rowsOf(item).length > 0;

function plannedFor({ name, sources }: Series, what: 'items' | 'repeats'): number {
  return Math.max(0, ...sources.map(({ grading }) => grading?.planned.get(name)?.[what] ?? 0));
}

/** The items of a series, with those that it lacks and should have. */
function expectedItems(series: Series, all: readonly Series[], { bar, subset }: Settings): Item[] {
  const isSample = series.role === 'floor' && plannedFor(series, 'items') > 0;
  if (subset || isSample) return series.items.filter(isJudged);

  if (bar === undefined && plannedFor(series, 'items') === 0) return series.items;

  const items = new Map(series.items.map((item) => [item.id, item]));
  // A floor may have been measured on questions of its own.
  const isPeer = (other: Series) =>
    sameYardstick(series, other) && (other.role !== 'floor' || other.items.some(({ id }) => items.has(id)));
  const peers = bar !== undefined && series.role === 'candidate' ? all.filter(isPeer) : [];
  for (const item of peers.flatMap((peer) => peer.items)) {
    if (!items.has(item.id)) items.set(item.id, { ...item, slots: emptySlots(series) });
  }
  const length = plannedFor(series, 'items') - items.size;
  const unreached = Array.from({ length }, (_, index) => emptyItem(`(not reached ${index + 1})`, series));
  return [...items.values(), ...unreached].sort((a, b) => compareText(a.id, b.id));
}

/**
 * Adds as unscored the items that a stopped `floor grade` never reached and, where there is a bar, those that only
 * other systems were judged on. A deliberate subset is left with the items that it has.
 */
export const withExpectedItems = (all: readonly Series[], settings: Settings): Series[] =>
  all.map((series) => ({ ...series, items: expectedItems(series, all, settings) }));

/** A series with empty slots for the orders and runs that it lacks, and that it was planned with or a peer has. */
export function withExpectedPasses(series: Series, peers: readonly Series[]): Series {
  const others = peers.filter(
    ({ role, runs }) => role !== 'floor' && series.runs.every((run) => runs.includes(run)),
  );
  const runs = [...new Set([...series.runs, ...others.flatMap((peer) => peer.runs)])];
  while (runs.length < plannedFor(series, 'repeats')) runs.push(`(not reached ${runs.length})`);
  const shape = { runs, orders: Math.max(series.orders, ...peers.map(({ orders }) => orders)) };
  if (runs.length === series.runs.length && shape.orders === series.orders) return series;
  const items = series.items.map((item) => ({
    ...item,
    slots: emptySlots(shape).map((orders, run) =>
      orders.map((empty, order) => item.slots[run]?.[order] ?? empty),
    ),
  }));
  return { ...series, ...shape, items };
}
