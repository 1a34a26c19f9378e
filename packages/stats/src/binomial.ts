import { refuseNaN } from './refuse-nan.js';

/** P(X = k) for every k from 0 to `trials`, built outward from the mode so that nothing overflows. @internal */
export function binomialMasses(trials: number, chance: number): Float64Array {
  const masses = new Float64Array(trials + 1);
  const mode = Math.min(trials, Math.floor((trials + 1) * chance));
  const odds = chance / (1 - chance);
  masses[mode] = 1;
  for (let k = mode; k < trials; k++) masses[k + 1] = (masses[k]! * odds * (trials - k)) / (k + 1);
  for (let k = mode; k > 0; k--) masses[k - 1] = (masses[k]! * k) / (odds * (trials - k + 1));
  const total = masses.reduce((a, b) => a + b);
  return masses.map((mass) => mass / total);
}

/**
 * The exact two-sided sign test. Ties are left out before the call; with no signs at all, p is 1.
 * @example signTest(6, 0) // 0.03125
 */
export function signTest(positive: number, negative: number): number {
  refuseNaN('signTest', [positive, negative]);
  if (Math.abs(positive - negative) <= 1) return 1;
  const tail = binomialMasses(positive + negative, 0.5).subarray(0, Math.min(positive, negative) + 1);
  return Math.max(Number.MIN_VALUE, Math.min(1, 2 * tail.reduce((a, b) => a + b)));
}
