import { present, quote, refuse } from '@floor/core';
import { boundedMean, clearsBar, correctedMean, mapEstimate, mean, sum, tasksNeeded } from '@floor/stats';
import { type BarMetric, METRIC_NAMED, type Settings } from '../options.js';
import { labelledSample } from '../people/corrected.js';
import type { Plan, PlanSet } from '../plan/plan.js';
import { setName, withinSet } from '../plan/sets.js';
import type { BarCheck, BarResult, Figure } from '../result.js';
import { isComplete, type ScoredItem, scoredItems } from '../series/cells.js';
import { withExpectedPasses } from '../series/coverage.js';
import { rowsOf, type Series } from '../series/series.js';
import { type RunNoise, runVariance, Z95 } from './common-mode.js';
import type { Measured } from './differences.js';
import { type Estimate, estimateFrom, type Subject } from './estimate.js';
import { beatsFloor, isFloor } from './floors.js';
import { ratioInterval, sampleOf, zeroOf } from './intervals.js';
import { marginsOver, ratioSample, testedRatio } from './ratio-test.js';
import { itemsNeeded, runNoise } from './run-noise.js';
import { declineFloor } from './system.js';

/** A bar that the input can never be held against is a usage error, not a pass. */
function requireMeasurable({ series, settings: { metric, interval, sigmaRun }, decline }: Measured): void {
  const isScored = series.items.some((item) => isComplete(series, item));
  const causes = Object.entries({
    bar: !series.hasScores && 'has verdicts only, and a win rate is never held against a bar.',
    reference:
      metric !== 'mean' &&
      !series.hasReference &&
      isScored &&
      'has no reference to be measured against, so it has no ratio for the bar.',
    decline:
      metric === 'above-decline' &&
      !decline &&
      'has no decline floor, which a bar on the above-decline ratio needs.',
    sigmaRun:
      interval === 'common-mode' &&
      series.runs.length < 2 &&
      sigmaRun === undefined &&
      'has one run, and the common-mode interval needs two, or a known σ.',
  });
  for (const [option, why] of causes)
    if (why) refuse('bar_not_measurable', `${quote(series.name)} ${why}`, { option });
}

/** The run noise, as large as the unscored items could make it, so that losing some cannot shrink it. */
function noiseAtWorst(subject: Subject, worst: Estimate, ratio: BarMetric): RunNoise | null {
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

function itemsToClear(subject: Subject, worst: Estimate, noises: (RunNoise | null)[]): number | null {
  const { series, settings } = subject;
  const [bar, ratio] = [settings.bar!, METRIC_NAMED[settings.metric]];
  if (!noises.every((noise) => noise !== null)) return null;
  if (ratio === 'aboveDecline' || ratio === 'mean')
    return itemsNeeded(worst.point[ratio] - bar, sampleOf(subject, worst, ratio), noises);
  const sample = ratioSample(worst.items, series.span, zeroOf(series, ratio));
  return itemsNeeded(worst.point[ratio] - bar, marginsOver(sample, bar), noises, mean(sample.baseline));
}

/** A bar holds against noise between runs, where that can be known, unless the item interval was asked for. */
export const intervalOf = ({ series, settings }: Subject): NonNullable<Settings['interval']> =>
  settings.interval ?? (series.runs.length > 1 || settings.sigmaRun !== undefined ? 'common-mode' : 'item');

/** The bar's figure by the judge alone. Where some scores stand in for missing ones, lowering one never raises an end. */
function byJudge(subject: Subject, worst: Estimate, metric: BarMetric, exact: boolean): Figure | null {
  if (worst.items.length === 0) return null;
  if (metric === 'mean') return boundedMean(sampleOf(subject, worst, metric), { exact });
  return subject.series.hasReference ? ratioInterval(subject, worst.items, metric, exact) : null;
}

/** The bar's figure as people would give it, less all that the judge's unscored items could cost. */
function byPeople(subject: Subject, worst: Estimate, metric: BarMetric) {
  const scored = worst.items.filter(({ item }) => isComplete(subject.series, item));
  const sample = labelledSample(subject, scored, metric);
  if (!sample) return null;
  const { mean: figure, spread } = correctedMean(sample);
  const loss = (1 - scored.length / worst.items.length) * (figure.value - sample.range.low);
  const distance = Math.abs(figure.value - loss - subject.settings.bar!);
  const needed = tasksNeeded({ ...spread, units: 1, step: undefined, events: [], level: 0.05 }, distance);
  const labelsNeeded = needed !== null && needed <= scored.length ? needed : null;
  return { ...mapEstimate(figure, (each) => each - loss), labelsNeeded };
}

function checkSet(measured: Measured, peers: readonly Series[], doubts: string[], set?: PlanSet): BarCheck {
  const { settings } = measured;
  const [bar, ratio] = [settings.bar!, METRIC_NAMED[settings.metric]];
  const [own, ...others] = [measured.series, ...peers].map((one) =>
    set === undefined ? one : withinSet(one, set),
  );
  const series = settings.subset ? own! : withExpectedPasses(own!, others);
  const subject = { ...measured, series };
  const unscored = series.items.filter((item) => !isComplete(series, item)).length;
  const isWhole = series === measured.series && unscored === 0;
  const worst = isWhole ? measured.estimate : estimateFrom(subject, scoredItems(series, 'worst'));

  const labelled = measured.people === undefined ? undefined : byPeople(subject, worst, ratio);
  const tested = labelled ?? byJudge(subject, worst, ratio, unscored > 0);
  const noises = intervalOf(subject) === 'common-mode' ? [noiseAtWorst(subject, worst, ratio)] : [];
  const { value = null, low = null, high = null } = (tested && noises.reduce<Figure>(widened, tested)) ?? {};

  return {
    set: set === undefined ? null : setName(set),
    items: worst.items.length,
    unscored: settings.missing === 'floor' ? 0 : unscored,
    value,
    low,
    high,
    met: labelled !== null && clearsBar({ interval: low === null ? null : { low }, doubts }, bar),
    itemsNeeded: labelled ? null : tested && itemsToClear(subject, worst, noises),
    ...(labelled && { labelsNeeded: labelled.labelsNeeded }),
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

/** Why a candidate meets no bar, whatever its interval. */
function doubtsAbout(measured: Measured, peers: readonly Series[]): string[] {
  const { series, decline, settings, people } = measured;
  const items = scoredItems(series, 'worst');
  const unbeaten = peers.filter((peer) => isFloor(peer) && !beatsFloor(items, peer)).map(({ name }) => name);
  if (decline && series.hasReference && decline.source !== 'floor-system' && !beatsDecline(measured, items)) {
    unbeaten.push('the decline floor');
  }
  const lacking =
    people === null
      ? series.name
      : people && settings.metric !== 'mean' && !people.has.hasReference && 'the reference';
  // Most judges favour the first slot (Zheng et al., 2023), and one order cannot tell that from merit.
  const isAlwaysFirst = series.items.flatMap(rowsOf).every(({ systemFirst }) => systemFirst);
  return present([
    isAlwaysFirst && `${series.name} was always shown first. Judge it in the other order too.`,
    ...series.sources.map(({ doubt }) => doubt),
    unbeaten.length && `${series.name} is not shown to be above ${unbeaten.join(' or ')}.`,
    lacking && `People's labels set the verdict, and they have no scores of ${lacking}.`,
  ]);
}

/** Holds a candidate against the bar and the floors, with its unscored items at their worst, on every set. */
export function checkBar(measured: Measured, peers: readonly Series[], plan?: Plan): BarResult | null {
  const { bar, metric } = measured.settings;
  if (bar === undefined || measured.series.role !== 'candidate') return null;
  requireMeasurable(measured);
  const doubts = doubtsAbout(measured, peers);
  const checks = (plan?.sets ?? [undefined]).map((set) => checkSet(measured, peers, doubts, set));
  const floor = declineFloor(measured, measured.estimate);
  const free =
    floor &&
    { raw: floor.raw.value, 'floor-adjusted': floor.floorAdjusted, 'above-decline': 0, mean: null }[metric];
  const freeShare = free === null || bar <= 0 ? null : Math.max(0, free) / bar;
  return { met: checks.every(({ met }) => met), freeShare, checks, doubts };
}
