import {
  countOf,
  distinct,
  FaultList,
  groupBy,
  listSome,
  quote,
  type Warning,
  warningsFrom,
  withThousands,
} from '@floor/core';
import type { SystemResult } from './result.js';
import { isGood } from './series/cells.js';
import { labelOf, type Series, yardstickOf } from './series/series.js';

const FEW_DECLINES = 5;
/** A floor is rewarded if it earns this much of the scale: one step from 1 to 5. */
const REWARDED_SHARE = 0.25;
/** What a reader should know of one system, by code. */
function cautionsOn(system: SystemResult, series: Series): Warning[] {
  const { role, items, mean, winRate, floorAdjusted, position, decline, bar, bestFloor } = system;
  const { runs, sources, hasReference, min, span } = series;
  const { low, high } = position?.firstSlotAdvantage ?? {};
  const earned = mean === null ? (winRate?.value ?? 0) : (mean - min) / span;
  return warningsFrom({
    one_order:
      series.orders === 1 &&
      comparesAnswers(series) &&
      sources.some(({ format }) => !format.ordersMixed) &&
      'Each item was judged in one order only, so any liking of the judge for one slot is in the figures',
    unknown_slots:
      position?.firstSlotAdvantage === null &&
      'The orders are not called system-first and reference-first, so the first slot cannot be told',
    files_as_runs:
      runs.length > 1 &&
      sources.some(({ file }) => runs.includes(file)) &&
      'Files that judge the same items are taken as separate runs',
    reference_at_minimum:
      hasReference &&
      items > 0 &&
      floorAdjusted === null &&
      'The reference scored nothing above the minimum, so there is no floor-adjusted ratio',
    negative_scale:
      hasReference && min < 0 && 'On a scale that goes below 0, only the floor-adjusted ratio has a meaning',
    few_declines:
      (decline?.answers ?? Infinity) < FEW_DECLINES &&
      `The decline floor rests on fewer than ${FEW_DECLINES} answers`,
    bar_is_free:
      (bar?.freeShare ?? 0) >= 1 &&
      'Declining everything reaches this bar, so a system must be above the decline floor to meet it',
    floor_rewarded:
      role === 'floor' &&
      earned >= REWARDED_SHARE &&
      'The judge rewards an answer that knows nothing, with at least a quarter of what it can give',
    not_above_floor:
      mean !== null && mean <= (bestFloor?.mean ?? -Infinity) && 'The best floor scores as well or better',
    decline_at_reference:
      (decline?.raw.value ?? 0) >= 1 &&
      'Declining scores as well as the reference, so there is no above-decline ratio',
    decline_below_scale:
      (decline?.floorAdjusted ?? 0) < -1e-9 &&
      "The decline floor is less than the scale's minimum alone would earn",
    position_bias:
      ((low ?? 0) > 0 || (high ?? 0) < 0) &&
      'The judge favours one slot. Using both orders cancels that, and turns such verdicts into ties',
  });
}

const comparesAnswers = ({ items }: Series) =>
  items.some(({ slots }) => slots[0]!.some(({ judgment }) => judgment?.winner ?? judgment?.referenceAxes));

function missingScores({ items, unscored, floored }: SystemResult, series: Series): Warning[] {
  const total = countOf(items + unscored, 'item');
  if (floored > 0) {
    const message = `${labelOf(series)}: ${withThousands(floored)} of ${total} lack a judgment, and count as the lowest score or a loss.`;
    return [{ code: 'floored_items', message }];
  }
  if (unscored === 0) return [];
  // A run that was cut short, or one misspelt name of a run, leaves every other item unscored.
  const failedIn = (run: number) =>
    series.items.filter(({ slots }) => !slots[run]!.every((slot) => isGood(series, slot)));
  const short = series.runs.filter((_, run) => 2 * failedIn(run).length > series.items.length);
  const isPartly = short.length > 0 && short.length < series.runs.length;
  const cause = isPartly ? `, since most have no score in run ${listSome(short.map(quote))}` : '';
  const message = `${labelOf(series)}: only ${withThousands(items)} of ${total} are scored${cause}. Failures are seldom random, so read the bounds.`;
  return [{ code: 'unscored_items', message }];
}

function unequalItems(all: readonly Series[]): Warning[] {
  const candidates = all.filter(({ role }) => role === 'candidate');
  return [...groupBy(candidates, yardstickOf).values()].flatMap((group) => {
    const total = new Set(group.flatMap(({ items }) => items.map(({ id }) => id))).size;
    const short = group.filter(({ items }) => items.length < total);
    if (short.length === 0) return [];
    const counts = listSome(short.map(({ name, items }) => `${name} has ${withThousands(items.length)}`));
    const message = `The systems were not all judged on the same ${countOf(total, 'item')} (${counts}). Compare them by their paired differences only.`;
    return [{ code: 'unequal_items', message }];
  });
}

function alikeNames(all: readonly Series[]): Warning[] {
  const groups = groupBy(new Set(all.map(({ name }) => name)), (name) => name.toLowerCase());
  return [...groups.values()]
    .filter((names) => names.length > 1)
    .map((names) => ({
      code: 'alike_systems',
      message: `${names.map(quote).join(' and ')} differ only in case, and are taken as different systems.`,
    }));
}

/** What a reader should know before trusting the figures. `systems` and `all` are in the same order. */
export function cautions(systems: readonly SystemResult[], all: readonly Series[]): Warning[] {
  const each = all.flatMap((series, at) =>
    cautionsOn(systems[at]!, series).map((own) => ({ ...own, name: series.name })),
  );
  const general = [...groupBy(each, ({ code }) => code)].map(([code, concerned]) => {
    const which = concerned.length < all.length ? ` (${listSome(distinct(concerned, 'name'))})` : '';
    return { code, message: `${concerned[0]!.message}${which}.` };
  });
  return [
    ...systems.flatMap((system, index) => missingScores(system, all[index]!)),
    ...unequalItems(all),
    ...alikeNames(all),
    ...general,
  ];
}

/** Refuses the input if any item lacks a good row. */
export function requireComplete(all: readonly Series[]): void {
  const faults = new FaultList();
  for (const series of all) {
    for (const { id, slots } of series.items) {
      const run = slots.findIndex((orders) => orders.some((slot) => !isGood(series, slot)));
      if (run < 0) continue;
      const { judgment } = slots[run]!.find((slot) => !isGood(series, slot))!;
      const where = `${series.orders > 1 ? ' in both orders' : ''}${slots.length > 1 ? ` in run ${series.runs[run]!}` : ''}`;
      const place = { file: (judgment?.source ?? series.sources[0]!).file, row: judgment?.row };
      const message = `Item ${quote(id)} of ${quote(series.name)} is not scored${where}.`;
      faults.add({ code: 'unscored_item', ...place, message, option: 'missing' });
    }
  }
  faults.throwIfAny();
}
