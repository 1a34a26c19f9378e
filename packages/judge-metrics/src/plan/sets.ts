import { compareText } from '@floor/core';
import { stemOf } from '@floor/results';
import { emptyItem, type Item, type Series } from '../series/series.js';
import type { PlanSet } from './plan.js';

function itemsInSet(series: Series, set: PlanSet): Item[] {
  if (typeof set === 'string') {
    return series.items.filter((item) =>
      item.set ? item.set === set : item.category === set || item.files.some((file) => stemOf(file) === set),
    );
  }
  const listed = new Set(set.items.map(String));
  const present = series.items.filter(({ id, unit }) => listed.has(id) || listed.has(unit));
  const seen = new Set(present.flatMap(({ id, unit }) => [id, unit]));
  const absent = [...listed].filter((id) => !seen.has(id)).map((id) => emptyItem(id, series));
  return [...present, ...absent].sort((a, b) => compareText(a.id, b.id));
}

export const setName = (set: PlanSet): string => (typeof set === 'string' ? set : set.name);

/** A series cut down to one set of a plan, and to the runs that were made on that set. */
export function withinSet(series: Series, set: PlanSet): Series {
  const items = itemsInSet(series, set);
  const made = series.runs.map((_, run) =>
    items.some(({ slots }) => slots[run]!.some(({ judgment }) => judgment)),
  );
  return {
    ...series,
    runs: series.runs.filter((_, run) => made[run]),
    items: items.map((item) => ({ ...item, slots: item.slots.filter((_, run) => made[run]) })),
  };
}
