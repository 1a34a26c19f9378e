import { refuseNaN } from './refuse-nan.js';

/** The sum, taken in order. @internal */
export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i]!;
  return total;
}

/**
 * The arithmetic mean; NaN for no values.
 * @example mean([1, 2, 6]) // 3
 */
export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

/** The mean of equal values may be rounded away from them, so their spread cannot be left to come out as 0. */
function isConstant(values: ArrayLike<number>): boolean {
  for (let i = 1; i < values.length; i++) if (values[i] !== values[0]) return false;
  return true;
}

/**
 * The sample variance, with n − 1; null for fewer than two values.
 * @example variance([1, 2, 3]) // 1
 */
export function variance(values: ArrayLike<number>): number | null {
  if (values.length < 2) return null;
  if (isConstant(values)) return 0;
  const centre = mean(values);
  let squares = 0;
  for (let i = 0; i < values.length; i++) squares += (values[i]! - centre) ** 2;
  return squares / (values.length - 1);
}

/**
 * The quantile of values that are already sorted, interpolated as NumPy does (Hyndman and Fan's type 7).
 * @internal
 */
export function quantileOfSorted(sorted: ArrayLike<number>, share: number): number {
  if (sorted.length === 0) return NaN;
  const position = share * (sorted.length - 1);
  const below = Math.floor(position);
  const low = sorted[below]!;
  return position === below ? low : low + (position - below) * (sorted[below + 1]! - low);
}

/**
 * The middle value, or the mean of the middle two; NaN for no values.
 * @example median([4, 1, 2, 9]) // 3
 */
export function median(values: ArrayLike<number>): number {
  refuseNaN('median', values);
  const sorted = new Float64Array(values).sort();
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

/**
 * Pearson's correlation; null if either side is constant.
 * @example correlation([1, 2, 3], [6, 4, 2]) // -1
 */
export function correlation(xs: ArrayLike<number>, ys: ArrayLike<number>): number | null {
  refuseNaN('correlation', xs, ys);
  if (isConstant(xs) || isConstant(ys)) return null;
  const [meanX, meanY] = [mean(xs), mean(ys)];
  let [xy, xx, yy] = [0, 0, 0];
  for (let i = 0; i < xs.length; i++) {
    const [x, y] = [xs[i]! - meanX, ys[i]! - meanY];
    xy += x * y;
    xx += x * x;
    yy += y * y;
  }
  return xx > 0 && yy > 0 ? Math.max(-1, Math.min(1, xy / Math.sqrt(xx * yy))) : null;
}
