import type { Random } from '../random.js';
import { binomialDrawer } from './binomial-draw.js';
import { refuseNaN } from '../refuse-nan.js';

// A binomial draw costs about as much as this many picks of a single value.
const PICKS_PER_BINOMIAL = 40;

/**
 * The mean of each of Efron's (1979) resamples. The result does not depend on the order of the values.
 * Where few values are distinct, it draws how often each occurs: the same distribution, at far less cost.
 * @example percentileInterval(bootstrapMeans([0.9, 0.4, 0.7, 0.8], 10_000, seeded(7)))
 */
export function bootstrapMeans(values: ArrayLike<number>, resamples: number, random: Random): Float64Array {
  refuseNaN('bootstrapMeans', values);
  const sorted = Float64Array.from(values).sort();
  const ends: number[] = [];
  for (let i = 1; i <= sorted.length; i++) if (sorted[i] !== sorted[i - 1]) ends.push(i);
  const means = new Float64Array(resamples);

  if (ends.length * PICKS_PER_BINOMIAL > sorted.length) {
    const state = pickerState(random);
    return means.map(() => sumOfPicks(sorted, state) / sorted.length);
  }
  const levels = ends.slice(0, -1).map((end, level) => {
    const start = ends[level - 1] ?? 0;
    return { value: sorted[start]!, draw: binomialDrawer((end - start) / (sorted.length - start), random) };
  });
  return means.map(() => {
    let [left, total] = [sorted.length, 0];
    for (const { value, draw } of levels) {
      const count = draw(left);
      total += count * value;
      left -= count;
    }
    return (total + left * sorted.at(-1)!) / sorted.length;
  });
}

/**
 * The mean per member in each resample of whole clusters, which are given by their totals and sizes.
 * @example bootstrapClusterMeans([{ total: 3, size: 4 }, { total: 1, size: 5 }], 10_000, seeded(7))
 */
export function bootstrapClusterMeans(
  clusters: readonly { total: number; size: number }[],
  resamples: number,
  random: Random,
): Float64Array {
  refuseNaN(
    'bootstrapClusterMeans',
    clusters.map(({ total, size }) => total + size),
  );
  const sorted = clusters.toSorted((a, b) => a.total - b.total || a.size - b.size);
  const totals = Float64Array.from(sorted, (cluster) => cluster.total);
  const sizes = Float64Array.from(sorted, (cluster) => cluster.size);
  const state = pickerState(random);
  // A copy of the state picks the same clusters again.
  return new Float64Array(resamples).map(() => sumOfPicks(totals, state.slice()) / sumOfPicks(sizes, state));
}

/** The median of each resample. Counting picks of sorted values spares a sort per resample. @internal */
export function bootstrapMedians(values: ArrayLike<number>, resamples: number, random: Random): Float64Array {
  refuseNaN('bootstrapMedians', values);
  const n = values.length;
  const sorted = Float64Array.from(values).sort();
  const picks = new Uint32Array(n);
  const valueAtRank = (rank: number): number => {
    let index = 0;
    for (let seen = picks[0]!; seen <= rank; seen += picks[index]!) index++;
    return sorted[index]!;
  };
  return new Float64Array(resamples).map(() => {
    picks.fill(0);
    for (let pick = 0; pick < n; pick++) picks[random.below(n)]!++;
    return (valueAtRank((n - 1) >> 1) + valueAtRank(n >> 1)) / 2;
  });
}

const pickerState = (random: Random): Int32Array =>
  Int32Array.from({ length: 4 }, () => random.below(2 ** 32));

/**
 * Sums as many picks, with replacement, as there are values. Nearly all of a bootstrap's time is spent here, so
 * the generator (Doty-Humphrey's sfc32) is written into the loop, where its state stays in registers.
 */
function sumOfPicks(values: Float64Array, state: Int32Array): number {
  let a = state[0]!;
  let b = state[1]!;
  let c = state[2]!;
  let counter = state[3]!;
  const scale = values.length / 2 ** 31;
  let total = 0;
  for (let pick = values.length; pick > 0; pick--) {
    const bits = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + bits) | 0;
    total += values[((bits >>> 1) * scale) | 0]!;
  }
  state[0] = a;
  state[1] = b;
  state[2] = c;
  state[3] = counter;
  return total;
}
