import { compareText, listSome, quote, refuse, type Warning } from '@floor/core';
import { mean } from '@floor/stats';
import { emptySlots, type Item, type Series, type Slot } from './series.js';

function meanScore(slots: readonly Slot[] | undefined): number | null {
  const scores = slots?.map(({ score }) => score);
  return scores?.every((score) => score !== null) ? mean(scores) : null;
}

/**
 * Pairs a system with a reference that was scored on its own: run by run if they have the same runs,
 * and otherwise with the reference's mean. An item that only one of them has is unscored.
 */
export function against(series: Series, reference: Series): Series {
  const referenceItems = new Map(reference.items.map((item) => [item.id, item]));
  const ownIds = new Set(series.items.map(({ id }) => id));
  const absent = reference.items
    .filter(({ id }) => !ownIds.has(id))
    .map((item) => ({ ...item, slots: emptySlots(series) }));
  const matchingRuns = series.runs.map((run) => reference.runs.indexOf(run));
  const byRun = series.runs.length === reference.runs.length && !matchingRuns.includes(-1);

  const items = [...series.items, ...absent].map((item): Item => {
    const theirs = referenceItems.get(item.id)?.slots;
    const slots = item.slots.map((orders, run) => {
      const score = meanScore(byRun ? theirs?.[matchingRuns[run]!] : theirs?.flat());
      return orders.map((slot) => ({ ...slot, reference: score, winner: undefined }));
    });
    return { ...item, slots };
  });
  return {
    ...series,
    role: series === reference ? 'reference' : series.role,
    reference: reference.name,
    hasReference: true,
    hasVerdicts: true,
    items: items.sort((a, b) => compareText(a.id, b.id)),
  };
}

/** Measures every series against the named reference. */
export function useReference(all: readonly Series[], name: string, warnings: Warning[]): Series[] {
  const candidates = all.filter((series) => series.name === name && series.hasScores);
  const hasOthers = all.some(({ hasReference, reference }) => hasReference && reference !== name);
  const message = `The rows' own reference scores and verdicts are set aside, since ${quote(name)} is the reference.`;
  if (candidates.length > 0 && hasOthers) warnings.push({ code: 'reference_replaced', message });
  return all.map((series) => {
    if (series.reference === name) return series;
    const reference = candidates.find(({ judge }) => judge === series.judge);
    if (reference && series.hasScores) return against(series, reference);
    // The name may be that of an unnamed reference in the rows, unless it could be a misspelt system.
    const couldBeMisspelt = series.hasScores && all.some((other) => other.name !== series.name);
    if (series.hasVerdicts && series.reference === undefined && !couldBeMisspelt) {
      return { ...series, reference: name };
    }
    const names = new Set(all.flatMap((other) => [other.name, other.reference ?? other.name]));
    const message = names.has(name)
      ? `${quote(series.name)} cannot be measured against ${quote(name)}: no judge scored both.`
      : `There is no system ${quote(name)}. The systems are ${listSome([...names].map(quote), 20)}.`;
    refuse('unknown_reference', message, { option: 'reference' });
  });
}
