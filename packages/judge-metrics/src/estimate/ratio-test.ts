import { TOLERANCE } from '@floor/results';
import { boundedMeanTest, type BoundedSample, type Interval, log, mean, sum } from '@floor/stats';
import type { Figure } from '../result.js';
import type { ScoredItem } from '../series/cells.js';
import { unitsOf } from './strata.js';

const ERROR_RATE = 0.05;
/** The ends of an interval are whole millionths, so a bar is under the low end exactly when its test rejects. */
const GRID = 1e6;
const FARTHEST = 1000 * GRID;

/** Each question's total score and reference score, over its turns and averaged over runs. */
export interface RatioSample {
  scores: number[];
  references: number[];
  /** What one question's total can be. */
  range: Interval;
}

/** The scores of some items, counted from `zero`, which is itself counted from the scale's minimum. */
export function ratioSample(items: readonly ScoredItem[], span: number, zero: number): RatioSample {
  const units = unitsOf(items);
  const totals = (side: 'score' | 'reference') =>
    units.map((unit) => sum(unit.map(({ cells }) => mean(cells.map((cell) => cell[side])) - zero)));
  const [scores, references] = [totals('score'), totals('reference')];
  const ends = [...new Set(units.map(({ length }) => length))].flatMap((turns) => [
    -zero * turns,
    (span - zero) * turns,
  ]);
  // Scores that were kept outside the scale widen the range.
  const possible = [ends, scores, references].flat();
  const [low, high] = [Math.min, Math.max].map((pick) => possible.reduce((a, b) => pick(a, b)));
  return { scores, references, range: { low: low!, high: high! } };
}

/** ΣS / ΣR is above b exactly when the mean of S − b·R is above 0. */
function marginsOver({ scores, references, range }: RatioSample, bar: number): BoundedSample {
  const costs = [bar * range.low, bar * range.high];
  return {
    values: scores.map((score, unit) => score - bar * references[unit]!),
    range: { low: range.low - Math.max(...costs), high: range.high - Math.min(...costs) },
  };
}

/** The last ratio on one side of `value` that the test does not reject; null if it rejects none. */
function limitOf(sample: RatioSample, value: number, side: -1 | 1): number | null {
  const start = (side < 0 ? Math.ceil : Math.floor)(value * GRID);
  const rejects = (steps: number) =>
    boundedMeanTest(marginsOver(sample, (start + side * steps) / GRID), { exact: true }) < ERROR_RATE;
  let [kept, rejected] = [0, GRID / 16];
  for (; !rejects(rejected); rejected *= 4) if (rejected > FARTHEST) return null;
  while (rejected - kept > 1) {
    const middle = Math.floor((kept + rejected) / 2);
    if (rejects(middle)) rejected = middle;
    else kept = middle;
  }
  return (start + side * kept) / GRID + 0;
}

/** A ratio with the 95% interval of the ratios that Gaffke's test does not reject, in the manner of Fieller (1954). */
export function testedRatio(sample: RatioSample): Figure | null {
  if (sum(sample.references) <= TOLERANCE) return null;
  const value = sum(sample.scores) / sum(sample.references);
  return { value, low: limitOf(sample, value, -1), high: limitOf(sample, value, 1) };
}

/** The questions that it takes, however alike their scores, to rule out enough unseen failures to undo a lead. */
export function fewestToClear(sample: RatioSample, bar: number): number | null {
  const { values, range } = marginsOver(sample, bar);
  const lead = mean(values);
  if (lead <= TOLERANCE || range.low >= 0) return null;
  return Math.ceil(log(ERROR_RATE / 2) / log(range.low / (range.low - lead)));
}
