import { InputError, quote } from '@floor/core';
import { clearsBar, mean, sum } from '@floor/stats';
import { type Ratio, RATIO_NAMED } from '../options.js';
import type { Plan, PlanSet } from '../plan/plan.js';
import { setName, withinSet } from '../plan/sets.js';
import type { BarCheck, BarResult, Figure, HumanCheck } from '../result.js';
import { isComplete, type ScoredItem, scoredItems } from '../series/cells.js';
import { withExpectedPasses } from '../series/coverage.js';
import type { Series } from '../series/series.js';
import { type RunNoise, runVariance, Z95 } from './common-mode.js';
import type { Measured } from './differences.js';
import { type Estimate, estimateFrom, type Subject } from './estimate.js';
import { beatsFloor, isFloor } from './floors.js';
import { ratioInterval, sampleOf, zeroOf } from './intervals.js';
import { aboveDecline } from './metrics.js';
import { marginsOver, ratioSample, testedRatio } from './ratio-test.js';
import { itemsNeeded, runNoise } from './run-noise.js';
import { declineFloor } from './system.js';

/** A bar that the input can never be held against is a usage error, not a pass. */
function requireMeasurable({ series, settings, decline }: Measured): void {
  const refuse = (why: string, option: string) =>
    new InputError({ code: 'bar_not_measurable', message: `${quote(series.name)} ${why}`, option });
  if (!series.hasScores)
    throw refuse('has verdicts only, and a win rate is never held against a bar.', 'bar');
  if (!series.hasReference && series.items.some((item) => isComplete(series, item))) {
    throw refuse('has no reference to be measured against, so it has no ratio for the bar.', 'reference');
  }
  if (settings.metric === 'above-decline' && !decline) {
    throw refuse('has no decline floor, which a bar on the above-decline ratio needs.', 'decline');
  }
  if (settings.interval === 'common-mode' && series.runs.length < 2 && settings.sigmaRun === undefined) {
    throw refuse('has one run, and the common-mode interval needs two, or a known σ.', 'sigmaRun');
  }
}

/** The run noise, as large as the unscored items could make it, so that losing some cannot shrink it. */
function noiseAtWorst(subject: Subject, worst: Estimate, ratio: Ratio): RunNoise | null {
  const noise = runNoise(subject, worst, ratio);
  if (!noise || subject.settings.sigmaRun !== undefined) return noise;
  const lows = [...worst.byRun[ratio]];
  const highs = estimateFrom(subject, scoredItems(subject.series, 'best')).byRun[ratio];
  const gaps = lows.flatMap((low, a) =>
    lows.slice(0, a).map((other, b) => Math.max(highs[a]! - other, highs[b]! - low)),
  );
  const sigma = Math.sqrt(sum(gaps.map((gap) => gap * gap)) / (2 * gaps.length));
  return Number.isFinite(sigma) ? { ...noise, sigma } : null;
}

function widened({ value, low, high }: Figure, noise: RunNoise | null): Figure {
  const end = (limit: number | null, side: number) =>
    limit === null || !noise
      ? null
      : value + side * Math.sqrt((limit - value) ** 2 + Z95 ** 2 * runVariance([noise]));
  return { value, low: end(low, -1), high: end(high, 1) };
}

function itemsToClear(
  subject: Subject,
  worst: Estimate,
  noises: readonly (RunNoise | null)[],
): number | null {
  const { series, settings } = subject;
  const [bar, ratio] = [settings.bar!, RATIO_NAMED[settings.metric]];
  if (!noises.every((noise) => noise !== null)) return null;
  if (ratio === 'aboveDecline')
    return itemsNeeded(worst.point[ratio] - bar, sampleOf(subject, worst, ratio), noises);
  const sample = ratioSample(worst.items, series.span, zeroOf(series, ratio));
  return itemsNeeded(worst.point[ratio] - bar, marginsOver(sample, bar), noises, mean(sample.baseline));
}

function checkSet(
  measured: Measured,
  peers: readonly Series[],
  doubts: readonly string[],
  set?: PlanSet,
): BarCheck {
  const { settings } = measured;
  const [bar, ratio] = [settings.bar!, RATIO_NAMED[settings.metric]];
  const [own, ...others] = [measured.series, ...peers].map((one) =>
    set === undefined ? one : withinSet(one, set),
  );
  const series = settings.subset ? own! : withExpectedPasses(own!, others);
  const subject = { ...measured, series };
  const unscored = series.items.filter((item) => !isComplete(series, item)).length;
  const isWhole = series === measured.series && unscored === 0;
  const worst = isWhole ? measured.estimate : estimateFrom(subject, scoredItems(series, 'worst'));

  const tested =
    series.hasReference && worst.items.length > 0
      ? ratioInterval(subject, worst.items, ratio, unscored > 0)
      : null;
  const noises = settings.interval === 'common-mode' ? [noiseAtWorst(subject, worst, ratio)] : [];
  const { value = null, low = null, high = null } = (tested && noises.reduce(widened, tested)) ?? {};

  return {
    set: set === undefined ? null : setName(set),
    items: worst.items.length,
    unscored: settings.missing === 'floor' ? 0 : unscored,
    value,
    low,
    high,
    met: clearsBar({ interval: low === null ? null : { low }, doubts }, bar),
    itemsNeeded: tested && itemsToClear(subject, worst, noises),
  };
}

/** A decline floor that no floor system measured is taken as it stands. */
function beatsDecline(subject: Subject, items: readonly ScoredItem[]): boolean {
  const { observed } = subject.decline!;
  const { low = null } =
    ('ratio' in observed
      ? ratioInterval(subject, items, 'aboveDecline')
      : testedRatio(ratioSample(items, subject.series.span, observed.score(0)))) ?? {};
  return clearsBar({ interval: low === null ? null : { low } }, 0);
}

/** The most that people's labels allow the bar's ratio to be; null if they do not tell. */
function highestByLabels(measured: Measured, human: HumanCheck | null): number | null {
  const ratio = RATIO_NAMED[measured.settings.metric];
  if (ratio !== 'aboveDecline') return human?.[ratio]?.high ?? null;
  const [raw, floor] = [human?.raw?.high ?? null, declineFloor(measured, measured.estimate)];
  return raw === null || !floor ? null : aboveDecline(raw, floor.raw.value);
}

/** Why a candidate meets no bar, whatever its interval. */
function doubtsAbout(measured: Measured, peers: readonly Series[], human: HumanCheck | null): string[] {
  const { series, decline, settings } = measured;
  const items = scoredItems(series, 'worst');
  const unbeaten = peers.filter((peer) => isFloor(peer) && !beatsFloor(items, peer)).map(({ name }) => name);
  if (decline && decline.source !== 'floor-system' && !beatsDecline(measured, items)) {
    unbeaten.push('the decline floor');
  }
  const isRefuted = (highestByLabels(measured, human) ?? Infinity) <= settings.bar!;
  return [
    ...series.sources.flatMap(({ doubt }) => doubt ?? []),
    ...(unbeaten.length > 0 ? [`${series.name} is not shown to be above ${unbeaten.join(' or ')}.`] : []),
    ...(isRefuted ? [`Corrected by people's labels, ${series.name} is below the bar.`] : []),
  ];
}

/** Holds a candidate against the bar and the floors, with its unscored items at their worst, on every set. */
export function checkBar(
  measured: Measured,
  peers: readonly Series[],
  plan: Plan | undefined,
  human: HumanCheck | null,
): BarResult | null {
  const { bar, metric } = measured.settings;
  if (bar === undefined || measured.series.role !== 'candidate') return null;
  requireMeasurable(measured);
  const doubts = doubtsAbout(measured, peers, human);
  const checks = (plan?.sets ?? [undefined]).map((set) => checkSet(measured, peers, doubts, set));
  const floor = declineFloor(measured, measured.estimate);
  const free =
    floor && { raw: floor.raw.value, 'floor-adjusted': floor.floorAdjusted, 'above-decline': 0 }[metric];
  return {
    met: checks.every(({ met }) => met),
    freeShare: free === null || bar <= 0 ? null : Math.max(0, free) / bar,
    checks,
    doubts,
  };
}
