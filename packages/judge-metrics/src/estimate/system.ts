import { sumOf } from '@floor/core';
import { type Tally, TOLERANCE } from '@floor/results';
import { boundedMean, guardInterval, STRATUM_COLUMNS } from '@floor/stats';
import type { Metric } from '../options.js';
import type { CategoryResult, DeclineFloor, Figure, Summary, SystemResult } from '../result.js';
import { type AnswerScore, answersOf, isComplete, scoredItems } from '../series/cells.js';
import type { Series } from '../series/series.js';
import { type Estimate, estimateFrom, resampleItems, type Subject } from './estimate.js';
import { ratioInterval, sampleOf } from './intervals.js';
import { declineRatio, figureOf, mapMetrics, orNull } from './metrics.js';
import { hasInterval, mapRatios, runNoise, withRunNoise } from './run-noise.js';
import { byCategory, stratify, type Unit, unitsOf } from './strata.js';

function countsOf({ hasVerdicts }: Series, cells: readonly AnswerScore[]) {
  const count = (outcome: keyof Tally) => (hasVerdicts ? sumOf(cells, (cell) => cell[outcome]) : null);
  return { wins: count('wins'), ties: count('ties'), losses: count('losses') };
}

/** Below this many questions, in all or in the usual category, a percentile interval covers clearly less than it says. */
const FEWEST_TO_RESAMPLE = { inAll: 20, inCategory: 8 };

/** A metric with its item interval. A ratio has the published bootstrap's, which is never narrower than the allowance. */
function itemFigure(subject: Subject, estimate: Estimate, metric: Metric): Figure | null {
  const { items, units, point, resampled } = estimate;
  const value = point[metric];
  if (!Number.isFinite(value)) return null;
  if (metric !== 'mean' && (subject.series.role === 'reference' || units < 2))
    return figureOf(value, resampled?.[metric]);
  if (metric === 'mean' || metric === 'winRate') {
    const { low, high } = boundedMean(sampleOf(subject, estimate, metric));
    return { value, low, high };
  }
  const categories = new Set(items.map(({ item }) => item.category)).size;
  if (units < Math.max(FEWEST_TO_RESAMPLE.inAll, FEWEST_TO_RESAMPLE.inCategory * categories))
    return { low: null, high: null, ...ratioInterval(subject, items, metric), value };
  const figure = figureOf(value, resampled?.[metric]);
  if (!hasInterval(figure)) return figure;
  const strata = stratify(unitsOf(items)).map(([, own]) => ({
    ...sampleOf(subject, { ...estimate, items: own.flat() }, metric),
    share: own.flat().length,
  }));
  const { low, high } = guardInterval({ low: value, high: value }, strata);
  if (low >= figure.low && high <= figure.high) return figure;
  // The test allows for rare failures of the reference too, which would raise the ratio.
  const tested = ratioInterval(subject, items, metric);
  const raised = low < figure.low ? (tested?.high ?? high) : high;
  return { value, low: Math.min(low, figure.low), high: Math.max(high, figure.high, raised) };
}

function summaryOf(subject: Subject, estimate: Estimate): Summary {
  const { series } = subject;
  const answers = estimate.items.flatMap(({ cells }) => answersOf(series, cells));
  const adequate = answers.filter(({ score }) => score >= series.span / 2 - TOLERANCE).length;
  const meanScore = itemFigure(subject, estimate, 'mean');
  return {
    items: estimate.items.length,
    mean: meanScore?.value ?? null,
    meanInterval: hasInterval(meanScore) ? { low: meanScore.low, high: meanScore.high } : null,
    referenceMean: series.hasReference ? orNull(estimate.meanReference) : null,
    ...mapRatios((ratio) => itemFigure(subject, estimate, ratio)),
    ...countsOf(series, answers),
    winRate: itemFigure(subject, estimate, 'winRate'),
    shareAdequate: series.hasScores ? orNull(adequate / answers.length) : null,
  };
}

function boundsOf(subject: Subject): SystemResult['bounds'] {
  const pointAt = (extreme: 'worst' | 'best') =>
    estimateFrom(subject, scoredItems(subject.series, extreme)).point;
  const [worst, best] = [pointAt('worst'), pointAt('best')];
  return mapMetrics((metric) =>
    Number.isNaN(worst[metric]) ? null : { low: worst[metric], high: orNull(best[metric]) },
  );
}

/** The decline floor, as it stands against the reference scores of some items. */
export function declineFloor(
  { series: { min, hasReference }, decline }: Subject,
  { meanReference }: Estimate,
  sums?: Float64Array,
): DeclineFloor | null {
  if (!decline || !hasReference) return null;
  const ratioIn = (_: unknown, row: number): number => {
    const [reference, weight] = [sums![row * STRATUM_COLUMNS + 1]!, sums![row * STRATUM_COLUMNS + 3]!];
    return declineRatio(decline.resampled, row, min, reference / weight + min);
  };
  const resampled = sums && Float64Array.from({ length: sums.length / STRATUM_COLUMNS }, ratioIn);
  const raw = figureOf(declineRatio(decline.observed, 0, min, meanReference), resampled);
  if (!raw) return null;
  const { source, system, answers } = decline;
  const floorAdjusted = orNull((raw.value * meanReference - min) / (meanReference - min));
  return { source, system, answers, raw, floorAdjusted };
}

function toolFiguresOf({ name, reference, judge, sources }: Series): SystemResult['toolFigures'] {
  return sources.flatMap(({ file, format, figures }) =>
    figures
      .filter((figure) => figure.system === name && figure.judge === judge)
      .filter((figure) => figure.reference === undefined || figure.reference === reference)
      .map((figure) => ({ file, tool: format.tool, name: figure.name, value: figure.value, n: figure.n })),
  );
}

/** A system's figures, and the estimate behind them for the comparisons that follow. */
export function describeSystem(subject: Subject): {
  figures: Omit<SystemResult, 'bar' | 'position' | 'length' | 'lengthControlled' | 'human'>;
  estimate: Estimate;
} {
  const { series, settings } = subject;
  const items = scoredItems(series, settings.missing === 'floor' ? 'floor' : 'drop');
  const incomplete = series.items.filter((item) => !isComplete(series, item));

  const members = byCategory(unitsOf(items));
  // A category that is a stratum has been resampled with the whole.
  const ofStrata = new Map<string, Float64Array>();
  const sums = resampleItems(subject, items, (name, own) => ofStrata.set(name, own));
  const describeCategory = ([name, units]: [string, Unit[]]): CategoryResult => {
    const isFew = units.length < FEWEST_TO_RESAMPLE.inAll;
    const own = ofStrata.get(name) ?? (isFew ? undefined : resampleItems(subject, units.flat()));
    return { category: name || null, ...summaryOf(subject, estimateFrom(subject, units.flat(), own)) };
  };
  const cellsIn = (run: number): AnswerScore[] => items.map(({ cells }) => cells[run]!);
  const estimate = estimateFrom(subject, items, sums);
  const summary = summaryOf(subject, estimate);

  const commonMode = mapRatios((ratio) => {
    const noise = runNoise(subject, estimate, ratio);
    const figure = withRunNoise(summary[ratio], [noise]);
    return figure && { ...figure, sigma: noise!.sigma };
  });
  const figures = {
    name: series.name,
    role: series.role,
    reference: series.reference ?? null,
    judge: series.judge ?? null,
    ...summary,
    units: estimate.units,
    unscored: series.items.length - items.length,
    floored: incomplete.length - (series.items.length - items.length),
    incompleteItems: incomplete.map(({ id }) => id),
    bounds: incomplete.length > 0 ? boundsOf(subject) : null,
    decline: declineFloor(subject, estimate, estimate.resampled && sums),
    commonMode: Object.values(commonMode).some(Boolean) ? commonMode : null,
    runs: series.runs.map((run, index) => ({
      run,
      ...mapMetrics((metric) => orNull(estimate.byRun[metric][index])),
      ...countsOf(series, cellsIn(index)),
    })),
    categories: members.some(([name]) => name) ? members.map(describeCategory) : [],
    toolFigures: toolFiguresOf(series),
  };
  return { figures, estimate };
}
