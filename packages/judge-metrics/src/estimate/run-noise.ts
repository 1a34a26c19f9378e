import { type BoundedSample, type Interval, spreadOf, tasksNeeded } from '@floor/stats';
import { type BarMetric, METRIC_NAMED, type Ratio, RATIOS } from '../options.js';
import type { Figure } from '../result.js';
import { commonModeInterval, type RunNoise, runSigma, runVariance } from './common-mode.js';
import type { Estimate, Subject } from './estimate.js';
import { declineRatio } from './metrics.js';

export const hasInterval = (figure: Figure | null): figure is Figure & Interval =>
  figure !== null && figure.low !== null && figure.high !== null;

export function mapRatios<Value>(valueOf: (ratio: Ratio) => Value): Record<Ratio, Value> {
  return Object.fromEntries(RATIOS.map((ratio) => [ratio, valueOf(ratio)])) as Record<Ratio, Value>;
}

/** A system's run noise on one ratio. A σ that was given is on the headline ratio, and is rescaled to the others. */
export function runNoise(subject: Subject, estimate: Estimate, ratio: BarMetric): RunNoise | null {
  const [{ series, settings, decline }, { byRun, meanReference }] = [subject, estimate];
  const runs = series.runs.length;
  if (settings.sigmaRun === undefined || series.role === 'reference') {
    const sigma = runSigma(byRun[ratio]);
    return sigma === null ? null : { sigma, runs };
  }
  const pointsPerUnit: Record<BarMetric, number> = {
    mean: 1,
    raw: meanReference,
    floorAdjusted: meanReference - series.min,
    aboveDecline: meanReference * (1 - declineRatio(decline?.observed, 0, series.min, meanReference)),
  };
  const factor = pointsPerUnit[METRIC_NAMED[settings.metric]] / pointsPerUnit[ratio];
  return factor > 0 && Number.isFinite(factor) ? { sigma: settings.sigmaRun * factor, runs } : null;
}

/** The common-mode form of a figure; null unless every system in it has a known run noise. */
export function withRunNoise(figure: Figure | null, noises: readonly (RunNoise | null)[]): Figure | null {
  if (!hasInterval(figure) || !noises.every((noise) => noise !== null)) return null;
  return { value: figure.value, ...commonModeInterval(figure, ...noises) };
}

/** The items that would show a gap of this size four times in five. Null if there is none, or run noise alone hides it. */
export function itemsNeeded(gap: number, sample: BoundedSample, noises: RunNoise[], unit = 1): number | null {
  if (gap < 1e-9) return null;
  return tasksNeeded({ ...spreadOf(sample), shared: runVariance(noises) * unit * unit }, gap * unit);
}
