import { TOLERANCE } from '@floor/results';
import { boundedMeanTest, type BoundedSample, mean, sum } from '@floor/stats';
import type { Figure } from '../result.js';
import type { ScoredItem } from '../series/cells.js';
import { holding } from './unit-mean.js';

const ERROR_RATE = 0.05;
/** The ends of an interval are whole millionths, so a bar is under the low end exactly when its test rejects. */
const GRID = 1e6;
const FARTHEST = 1000 * GRID;

/** Each item's score and reference score, averaged over runs, and its question. */
export interface RatioSample extends BoundedSample {
  values: number[];
  baseline: number[];
  /** Whether some scores stand in for missing ones, so that lowering one must never raise an end. */
  exact?: boolean;
}

/** The scores of some items, counted from `zero`, which is itself counted from the scale's minimum. */
export function ratioSample(items: readonly ScoredItem[], span: number, zero: number): RatioSample {
  const [values, baseline] = (['score', 'reference'] as const).map((side) =>
    items.map(({ cells }) => mean(cells.map((cell) => cell[side])) - zero),
  ) as [number[], number[]];
  const range = holding({ low: -zero, high: span - zero }, [...values, ...baseline]);
  return { values, baseline, range, clusters: items.map(({ item }) => item.unit) };
}

/** ΣS / ΣR is above b exactly when the mean of S − b·R is above 0. */
export function marginsOver(sample: RatioSample, bar: number): BoundedSample {
  const ends = [bar * sample.range.low, bar * sample.range.high];
  const baselineRange = { low: Math.min(...ends), high: Math.max(...ends) };
  return { ...sample, baseline: sample.baseline.map((score) => bar * score), baselineRange };
}

/** The last ratio on one side of `value` that the test does not reject; null if it rejects none. */
function limitOf(sample: RatioSample, value: number, side: -1 | 1): number | null {
  const start = (side < 0 ? Math.ceil : Math.floor)(value * GRID);
  const rejects = (steps: number) =>
    boundedMeanTest(marginsOver(sample, (start + side * steps) / GRID), { exact: sample.exact }) < ERROR_RATE;
  let [kept, rejected] = [0, GRID / 16];
  for (; !rejects(rejected); rejected *= 4) if (rejected > FARTHEST) return null;
  while (rejected - kept > 1) {
    const middle = Math.floor((kept + rejected) / 2);
    if (rejects(middle)) rejected = middle;
    else kept = middle;
  }
  return (start + side * kept) / GRID + 0;
}

/** A ratio with the 95% interval of the ratios that the test does not reject, in the manner of Fieller (1954). */
export function testedRatio(sample: RatioSample): Figure | null {
  if (sum(sample.baseline) <= TOLERANCE) return null;
  const value = sum(sample.values) / sum(sample.baseline);
  return { value, low: limitOf(sample, value, -1), high: limitOf(sample, value, 1) };
}
