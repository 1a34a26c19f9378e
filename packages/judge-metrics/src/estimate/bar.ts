import { compareText, InputError, quote } from '@floor/core';
import type { Plan, PlanSet } from '../plan/plan.js';
import { stemOf } from '../read/record.js';
import type { BarCheck, BarResult } from '../result.js';
import { isComplete, scoredItems } from '../series/cells.js';
import { emptySlots, type Item, type Series } from '../series/series.js';
import { RATIO_NAMED } from '../settings.js';
import type { Measured } from './differences.js';
import { estimate, figureIn } from './estimate.js';
import { hasInterval, itemsNeeded, runNoise, withRunNoise } from './run-noise.js';
import { declineFloor } from './system.js';

/** Rounding error must not decide a result that lies exactly on the bar. */
const ON_THE_BAR = 1e-12;

function itemsInSet(series: Series, set: PlanSet): Item[] {
  if (typeof set === 'string') {
    const inFile = ({ slots }: Item) =>
      slots.flat().some(({ judgment }) => judgment && stemOf(judgment.source.file) === set);
    return series.items.filter((item) =>
      item.set ? item.set === set : item.category === set || inFile(item),
    );
  }
  const listed = new Set(set.items.map(String));
  const present = series.items.filter(({ id, unit }) => listed.has(id) || listed.has(unit));
  const seen = new Set(present.flatMap(({ id, unit }) => [id, unit]));
  const absent = [...listed]
    .filter((id) => !seen.has(id))
    .map((id) => ({ id, unit: id, category: undefined, set: set.name, slots: emptySlots(series) }));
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

/** A bar that the input can never be held against is a usage error, not a pass. */
function requireMeasurable({ series, settings, decline }: Measured): void {
  const refuse = (why: string, flag: string) =>
    new InputError({ code: 'bar_not_measurable', message: `${quote(series.name)} ${why}`, flag });
  if (!series.hasScores)
    throw refuse('has verdicts only, and a win rate is never held against a bar.', '--bar');
  if (!series.hasReference && series.items.some((item) => isComplete(series, item))) {
    throw refuse('has no reference to be measured against, so it has no ratio for the bar.', '--reference');
  }
  if (settings.metric === 'above-decline' && !decline) {
    throw refuse('has no decline floor, which a bar on the above-decline ratio needs.', '--decline');
  }
  if (settings.interval === 'common-mode' && series.runs.length < 2 && settings.sigmaRun === undefined) {
    throw refuse('has one run, and the common-mode interval needs two, or a known σ.', '--sigma-run');
  }
}

function checkSet(measured: Measured, bar: number, strict: boolean, set?: PlanSet): BarCheck {
  const { settings } = measured;
  const series = set === undefined ? measured.series : withinSet(measured.series, set);
  const subject = { ...measured, series };
  const ratio = RATIO_NAMED[settings.metric];
  const isFloored = settings.missing === 'floor';
  const unscored = isFloored ? 0 : series.items.filter((item) => !isComplete(series, item)).length;
  const worst =
    set === undefined && unscored === 0
      ? measured.estimate
      : estimate(subject, scoredItems(series, isFloored ? 'floor' : 'worst'));

  const item = figureIn(worst, ratio);
  const noises = settings.interval === 'common-mode' ? [runNoise(subject, worst, ratio)] : [];
  const figure = noises.length > 0 ? withRunNoise(item, noises) : item;
  const low = figure?.low ?? null;
  const known = noises.filter((noise) => noise !== null);
  return {
    set: set === undefined ? null : setName(set),
    items: worst.items.length,
    unscored,
    value: item?.value ?? null,
    low,
    high: figure?.high ?? null,
    met: low !== null && (strict ? low > bar + ON_THE_BAR : low >= bar - ON_THE_BAR),
    itemsNeeded:
      hasInterval(item) && figure ? itemsNeeded(item.value - bar, item, worst.items.length, known) : null,
  };
}

/** Holds a candidate against the bar, with its unscored items at their worst, on every set. */
export function checkBar(measured: Measured, plan: Plan | undefined): BarResult | null {
  const { bar, metric } = measured.settings;
  if (bar === undefined || measured.series.role !== 'candidate') return null;
  requireMeasurable(measured);
  const checks = (plan?.sets ?? [undefined]).map((set) =>
    checkSet(measured, bar, plan?.strict ?? false, set),
  );
  const floor = declineFloor(measured, measured.estimate);
  const free =
    floor && { raw: floor.raw.value, 'floor-adjusted': floor.floorAdjusted, 'above-decline': 0 }[metric];
  return {
    met: checks.every(({ met }) => met),
    freeShare: free === null || bar <= 0 ? null : Math.max(0, free) / bar,
    checks,
  };
}
