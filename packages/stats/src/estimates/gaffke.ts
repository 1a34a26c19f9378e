// Gaffke's (2005) test of a bounded mean. Give each observation, and one more at the worst possible value, an
// exponential weight; p is the chance that their weighted mean is at or below the null's. For passes and fails it
// is the exact binomial or sign test, and for many observations it tends to the normal test. Its level is proved
// for values of two kinds, and conjectured for any (Learned-Miller and Thomas, 2019).

import { exp, log } from '../elementary.js';
import { normalCdf } from '../normal.js';
import type { Units } from './bounded-sample.js';

const MOST_EXACT_STEPS = 1000;
const MOST_TALLIED = 32;

/** Some gains, with the repeats of the first few distinct ones counted. Passes and grades have no more, and a map is slower. */
function commonValues(gains: readonly number[]): { values: number[]; counts: number[] } {
  const [values, counts]: [number[], number[]] = [[], []];
  for (let at = 0, left = gains.length; left > 0; at++) {
    const gain = gains[at]!;
    if (values.lastIndexOf(gain, MOST_TALLIED - 1) >= 0) continue;
    let count = 1;
    if (values.length < MOST_TALLIED)
      for (let later = at + 1; later < gains.length; later++) count += +(gains[later] === gain);
    values.push(gain);
    counts.push(count);
    left -= count;
  }
  return { values, counts };
}

/** Positive and negative terms run down as two queues of clocks. This is the chance that the gains end first. */
function exactTail(terms: Float64Array, counts: Float64Array): number {
  const losses: number[] = [];
  for (let i = 0; i < terms.length; i++)
    for (let left = terms[i]! < 0 ? counts[i]! : 0; left > 0; left--) losses.push(-terms[i]!);
  const chances = losses.map(() => 1);
  for (let i = 0; i < terms.length; i++) {
    const gain = terms[i]!;
    for (let left = gain > 0 ? counts[i]! : 0; left > 0; left--) {
      for (let j = 0, chance = 0; j < losses.length; j++)
        chances[j] = chance = (gain * chance + losses[j]! * chances[j]!) / (gain + losses[j]!);
    }
  }
  return chances.at(-1)!;
}

/** Lugannani and Rice's (1980) saddlepoint approximation. The terms lie from `least` < 0 to `most` > 0. */
function saddlepointTail(terms: Float64Array, counts: Float64Array, least: number, most: number): number {
  const slopesAt = (tilt: number): [number, number, number] => {
    let [first, second, third] = [0, 0, 0];
    for (let i = 0; i < terms.length; i++) {
      const tilted = terms[i]! / (1 - tilt * terms[i]!);
      first += counts[i]! * tilted;
      second += counts[i]! * tilted * tilted;
      third += counts[i]! * tilted * tilted * tilted;
    }
    return [first, second, 2 * third];
  };
  const centre = slopesAt(0);
  let [slope, curve] = centre;
  // At the centre the formula is 0/0, and its limit is Edgeworth's.
  if (slope * slope < 1e-4 * curve) {
    const skew = centre[2] / (curve * Math.sqrt(curve));
    return normalCdf(skew / 6 - slope / Math.sqrt(curve));
  }
  let [low, high, tilt] = [1 / least, 1 / most, 0];
  for (let step = 0; step < 200 && slope * slope > 1e-20 * curve; step++) {
    if (slope > 0) high = tilt;
    else low = tilt;
    const newton = tilt - slope / curve;
    tilt = newton > low && newton < high ? newton : (low + high) / 2;
    [slope, curve] = slopesAt(tilt);
  }
  let deviance = 0;
  for (let i = 0; i < terms.length; i++) deviance += 2 * counts[i]! * log(1 - tilt * terms[i]!);
  const root = Math.sign(tilt) * Math.sqrt(deviance);
  const density = exp(-deviance / 2) / Math.sqrt(2 * Math.PI);
  return Math.min(1, Math.max(0, normalCdf(root) + density * (1 / root - 1 / (tilt * Math.sqrt(curve)))));
}

/** P(Σ term × E ≤ 0) for independent standard exponentials E, with each term taken `counts` times. */
function exponentialSumTail(terms: Float64Array, counts: Float64Array): number {
  let [gains, losses, least, most] = [0, 0, 0, 0];
  for (let i = 0; i < terms.length; i++) {
    if (terms[i]! > 0) gains += counts[i]!;
    else if (terms[i]! < 0) losses += counts[i]!;
    least = Math.min(least, terms[i]!);
    most = Math.max(most, terms[i]!);
  }
  if (gains === 0 || losses === 0) return Number(gains === 0);
  return gains * losses > MOST_EXACT_STEPS
    ? saddlepointTail(terms, counts, least, most)
    : exactTail(terms, counts);
}

/**
 * For each limit, the one-sided p-value that the mean times `sign` is above it. The worst case that the sample may have
 * missed is one more unit, of the greatest weight, at the lowest value.
 */
export function gaffkeTail(strata: readonly Units[], sign: 1 | -1): (limit: number) => number {
  const tallies = strata.flatMap(({ gains, weights, share }) => {
    if (weights) return Array.from(gains, (gain, i) => ({ gain, weight: share * weights[i]!, count: 1 }));
    const { values, counts } = commonValues(gains);
    return values
      .map((gain, kind) => ({ gain, weight: share / gains.length, count: counts[kind]! }))
      .sort((a, b) => a.gain - b.gain);
  });
  const worst = strata.map(({ gains, weights, share, range }) => ({
    gain: sign > 0 ? range.low : range.high,
    weight: share * (weights?.reduce((a, b) => Math.max(a, b)) ?? 1 / gains.length),
  }));
  const counts = Float64Array.from([...tallies.map(({ count }) => count), 1]);
  const terms = new Float64Array(counts.length);
  return (limit) => {
    tallies.forEach(({ gain, weight }, i) => (terms[i] = weight * (sign * gain - limit)));
    terms[tallies.length] = worst.reduce(
      (least, { gain, weight }) => Math.min(least, weight * (sign * gain - limit)),
      0,
    );
    return exponentialSumTail(terms, counts);
  };
}
