import { countBelow } from './ranks.js';

/** One test of a family: its statistic as observed and in each shared null draw. NaN leaves a draw out. */
export interface NullTest {
  observed: number;
  draws: Float64Array;
}

/** Settings of the Westfall-Young adjustment. */
export interface WestfallYoungOptions {
  /** Statistics this close count as equal. */
  tolerance?: number;
  /** Counts the observed statistic as at least every draw, whether or not it is. Protocol v1 does so once. */
  alwaysAddOne?: boolean;
  /**
   * Orders equal p-values by the statistic's distance from its null mean, in standard deviations. Without this,
   * every test has one draw at the smallest p, and no adjusted p can fall below about tests/draws.
   */
  breakTies?: boolean;
}

/** The distinct values among some draws, how often each occurs, and which one each draw is; −1 for NaN. */
function tally(draws: Float64Array): { values: number[]; counts: number[]; kindOf: Int32Array } {
  const words = new Int32Array(draws.buffer, draws.byteOffset, 2 * draws.length);
  const bits = 33 - Math.clz32(draws.length);
  const slots = new Int32Array(1 << bits).fill(-1);
  const kindOf = new Int32Array(draws.length).fill(-1);
  const values: number[] = [];
  const counts: number[] = [];
  for (let draw = 0; draw < draws.length; draw++) {
    const value = draws[draw]!;
    if (Number.isNaN(value)) continue;
    let slot =
      Math.imul(words[2 * draw]! ^ Math.imul(words[2 * draw + 1]!, 0x297a2d39), 0x61c88647) >>> (32 - bits);
    while (slots[slot]! >= 0 && values[slots[slot]!] !== value) slot = (slot + 1) & (slots.length - 1);
    if (slots[slot]! < 0) {
      slots[slot] = values.push(value) - 1;
      counts.push(0);
    }
    counts[(kindOf[draw] = slots[slot]!)]!++;
  }
  return { values, counts, kindOf };
}

/** For any value, how many of the tallied draws are at least as large. */
function countsAtLeast(
  values: readonly number[],
  counts: readonly number[],
  tolerance: number,
): (value: number) => number {
  const sorted = Float64Array.from(values).sort();
  const atLeast = new Int32Array(sorted.length + 1);
  values.forEach((value, kind) => (atLeast[countBelow(sorted, value)]! += counts[kind]!));
  for (let i = sorted.length - 1; i >= 0; i--) atLeast[i]! += atLeast[i + 1]!;
  return (value) => atLeast[countBelow(sorted, value - tolerance)]!;
}

/** The observed value is one of the sample, so that it and the draws stay exchangeable. */
function standardiser({ observed, draws }: NullTest): (value: number) => number {
  let [count, sum, squares] = [1, 0, 0];
  for (const draw of draws) {
    if (Number.isNaN(draw)) continue;
    count++;
    sum += draw - observed;
    squares += (draw - observed) * (draw - observed);
  }
  const shift = sum / count;
  const spread = Math.sqrt(Math.max(0, squares / count - shift * shift));
  return (value) => (spread > 1e-12 ? (value - observed - shift) / spread : 0);
}

/**
 * Westfall and Young's (1993) single-step min-p adjustment, for statistics that are extreme when large. A test's
 * adjusted p is the share of draws in which any test of the family looks as extreme as this one does.
 * @example westfallYoung([{ observed: 9, draws: Float64Array.of(1, 2, 3) }]) // [{ p: 0.25, adjusted: 0.25 }]
 */
export function westfallYoung(
  tests: readonly NullTest[],
  options: WestfallYoungOptions = {},
): { p: number; adjusted: number }[] {
  const { tolerance = 0, alwaysAddOne = false, breakTies = false } = options;
  const drawCount = tests[0]?.draws.length ?? 0;
  const smallestP = new Float64Array(drawCount).fill(Infinity);
  const largestZ = new Float64Array(drawCount);

  const seen = tests.map((test) => {
    const { observed, draws } = test;
    // Permutation statistics repeat, so each distinct value is ranked once.
    const { values, counts, kindOf } = tally(draws);
    const atLeast = countsAtLeast(values, counts, tolerance);
    const pooled = atLeast(-Infinity) + 1;
    const pOfKind = values.map(
      (value) => (atLeast(value) + (alwaysAddOne || observed >= value - tolerance ? 1 : 0)) / pooled,
    );
    const zOf = breakTies ? standardiser(test) : () => 0;
    for (let draw = 0; draw < drawCount; draw++) {
      if (kindOf[draw]! < 0) continue;
      const value = draws[draw]!;
      const p = pOfKind[kindOf[draw]!]!;
      if (p > smallestP[draw]!) continue;
      largestZ[draw] = p < smallestP[draw]! ? zOf(value) : Math.max(largestZ[draw]!, zOf(value));
      smallestP[draw] = p;
    }
    return { p: (1 + atLeast(observed)) / pooled, z: zOf(observed) };
  });

  return seen.map(({ p, z }) => {
    let asExtreme = 1;
    for (let draw = 0; draw < drawCount; draw++) {
      if (smallestP[draw]! < p || (smallestP[draw] === p && largestZ[draw]! >= z - 1e-6)) asExtreme++;
    }
    return { p, adjusted: asExtreme / (drawCount + 1) };
  });
}
