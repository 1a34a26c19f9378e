import { countOf, FaultList, groupBy, listSome, quote, type Warning, withThousands } from '@floor/core';
import type { SystemResult } from './result.js';
import { isGood } from './series/cells.js';
import { labelOf, type Series } from './series/series.js';

const FEW_DECLINES = 5;
/** A floor is rewarded if it earns this much of the scale: one step from 1 to 5. */
const REWARDED_SHARE = 0.25;
interface Caution {
  code: string;
  applies: (system: SystemResult, series: Series) => boolean;
  message: string;
}

const comparesAnswers = ({ items }: Series) =>
  items.some(({ slots }) => slots[0]!.some(({ judgment }) => judgment?.winner ?? judgment?.referenceAxes));

const CAUTIONS: readonly Caution[] = [
  {
    code: 'one_order',
    applies: (_, series) =>
      series.orders === 1 &&
      comparesAnswers(series) &&
      series.sources.some(({ format }) => !format.ordersMixed),
    message:
      'Each item was judged in one order only, so any liking of the judge for one slot is in the figures',
  },
  {
    code: 'unknown_slots',
    applies: ({ position }) => position !== null && position.firstSlotAdvantage === null,
    message: 'The orders are not called system-first and reference-first, so the first slot cannot be told',
  },
  {
    code: 'files_as_runs',
    applies: (_, { runs, sources }) => runs.length > 1 && sources.some(({ file }) => runs.includes(file)),
    message: 'Files that judge the same items are taken as separate runs',
  },
  {
    code: 'reference_at_minimum',
    applies: ({ items, floorAdjusted }, { hasReference }) =>
      hasReference && items > 0 && floorAdjusted === null,
    message: 'The reference scored nothing above the minimum, so there is no floor-adjusted ratio',
  },
  {
    code: 'negative_scale',
    applies: (_, { min, hasReference }) => hasReference && min < 0,
    message: 'On a scale that goes below 0, only the floor-adjusted ratio has a meaning',
  },
  {
    code: 'few_declines',
    applies: ({ decline }) => (decline?.answers ?? Infinity) < FEW_DECLINES,
    message: `The decline floor rests on fewer than ${FEW_DECLINES} answers`,
  },
  {
    code: 'bar_is_free',
    applies: ({ bar }) => (bar?.freeShare ?? 0) >= 1,
    message: 'Declining everything reaches this bar, so a system must be above the decline floor to meet it',
  },
  {
    code: 'floor_rewarded',
    applies: ({ role, mean, winRate }, { min, span }) =>
      role === 'floor' && (mean === null ? (winRate?.value ?? 0) : (mean - min) / span) >= REWARDED_SHARE,
    message: 'The judge rewards an answer that knows nothing, with at least a quarter of what it can give',
  },
  {
    code: 'not_above_floor',
    applies: ({ mean, bestFloor }) => mean !== null && mean <= (bestFloor?.mean ?? -Infinity),
    message: 'The best floor scores as well or better',
  },
  {
    code: 'decline_at_reference',
    applies: ({ decline }) => (decline?.raw.value ?? 0) >= 1,
    message: 'Declining scores as well as the reference, so there is no above-decline ratio',
  },
  {
    code: 'decline_below_scale',
    applies: ({ decline }) => (decline?.floorAdjusted ?? 0) < -1e-9,
    message: "The decline floor is less than the scale's minimum alone would earn",
  },
  {
    code: 'position_bias',
    applies: ({ position }) => {
      const { low, high } = position?.firstSlotAdvantage ?? {};
      return (low ?? 0) > 0 || (high ?? 0) < 0;
    },
    message: 'The judge favours one slot. Using both orders cancels that, and turns such verdicts into ties',
  },
];

function missingScores({ items, unscored, floored }: SystemResult, series: Series): Warning[] {
  const total = countOf(items + unscored, 'item');
  if (floored > 0) {
    const message = `${labelOf(series)}: ${withThousands(floored)} of ${total} lack a judgment, and count as the lowest score or a loss.`;
    return [{ code: 'floored_items', message }];
  }
  if (unscored === 0) return [];
  // A run that was cut short, or one misspelt name of a run, leaves every other item unscored.
  const short = series.runs.filter(
    (_, run) =>
      2 * series.items.filter(({ slots }) => slots[run]!.some((slot) => !isGood(series, slot))).length >
      series.items.length,
  );
  const cause =
    short.length > 0 && short.length < series.runs.length
      ? `, since most have no score in run ${listSome(short.map(quote))}`
      : '';
  const message = `${labelOf(series)}: only ${withThousands(items)} of ${total} are scored${cause}. Failures are seldom random, so read the bounds.`;
  return [{ code: 'unscored_items', message }];
}

function unequalItems(all: readonly Series[]): Warning[] {
  const candidates = all.filter(({ role }) => role === 'candidate');
  const groups = groupBy(candidates, ({ judge, reference }) => JSON.stringify([judge, reference]));
  return [...groups.values()].flatMap((group) => {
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
  const general = CAUTIONS.flatMap(({ code, applies, message }) => {
    const concerned = all.filter((series, index) => applies(systems[index]!, series));
    const which =
      concerned.length < all.length ? ` (${listSome([...new Set(concerned.map(({ name }) => name))])})` : '';
    return concerned.length > 0 ? [{ code, message: `${message}${which}.` }] : [];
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
      faults.add({
        code: 'unscored_item',
        file: (judgment?.source ?? series.sources[0]!).file,
        row: judgment?.row,
        message: `Item ${quote(id)} of ${quote(series.name)} is not scored${where}.`,
        option: 'missing',
      });
    }
  }
  faults.throwIfAny();
}
